package dev.tufa.core.store;

import static java.nio.file.StandardOpenOption.WRITE;

import dev.tufa.core.Fingerprint;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * An empty file, on whose bytes the processes of one store take locks. The system frees them when a
 * process ends, even by a kill. They only save money and time: where there are none to be had,
 * every one counts as free.
 */
final class LockFile implements AutoCloseable {
  static final String NAME = "tufa-store.lock";
  static final LockFile NONE = new LockFile(null);

  /** Each process that has the store open holds one of the first so many bytes. */
  private static final long SEATS = 1L << 40;

  /**
   * The system searches its locks one by one, so hundreds of pairs are claimed by their lowest
   * hashes. Two batches that are much the same share some of those.
   */
  private static final int MOST_LOCKS = 32;

  private final @Nullable FileChannel channel;

  private LockFile(@Nullable FileChannel channel) {
    this.channel = channel;
  }

  static LockFile in(Path folder) {
    try {
      return new LockFile(FileChannel.open(folder.resolve(NAME), WRITE));
    } catch (IOException readOnly) {
      return NONE;
    }
  }

  /** Notes that the store is in use, and says whether nobody else had it open. */
  boolean enter() {
    List<FileLock> all = new ArrayList<>();
    boolean alone = tryLock(0, SEATS, all);
    release(all);
    tryLock(ThreadLocalRandom.current().nextLong(SEATS), 1, all);
    return alone;
  }

  /** Takes all or none. */
  Optional<Claims.Claim> tryTake(List<Fingerprint> keys) {
    List<FileLock> taken = new ArrayList<>();
    if (channel == null
        || keys.stream()
            .mapToLong(key -> SEATS + (key.low() >>> 2))
            .sorted()
            .distinct()
            .limit(MOST_LOCKS)
            .allMatch(position -> tryLock(position, 1, taken))) {
      return Optional.of(() -> release(taken));
    }
    release(taken);
    return Optional.empty();
  }

  /** Unlike waiting for a lock, trying does not close the file when a thread is interrupted. */
  private boolean tryLock(long position, long size, List<FileLock> taken) {
    if (channel == null) {
      return true;
    }
    try {
      FileLock lock = channel.tryLock(position, size, /* shared= */ false);
      return lock != null && taken.add(lock);
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    } catch (IOException diskWithoutLocks) {
      return true;
    }
  }

  private static void release(List<FileLock> locks) {
    for (FileLock lock : locks) {
      try {
        lock.release();
      } catch (IOException closed) {
        // That freed it.
      }
    }
  }

  @Override
  public void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      // Nothing was written to it.
    }
  }
}
