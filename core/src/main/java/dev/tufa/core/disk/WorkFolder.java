package dev.tufa.core.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.UUID;

/**
 * A temporary folder that only this user can enter. Its process holds a lock in it, which the
 * system frees however the process ends; whoever makes the next one removes those that are free.
 */
public final class WorkFolder implements AutoCloseable {
  private static final String LOCK = "tufa-work.lock";

  /** Closing a file frees all of a process's locks on it, so ours must be known by name. */
  private static final String PROCESS =
      ProcessHandle.current().pid()
          + "-"
          + ProcessHandle.current().info().startInstant().orElse(Instant.EPOCH).toEpochMilli()
          + "-";

  private final Path path;
  private final FileChannel lock;

  private WorkFolder(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Makes one whose name has this prefix, after removing such as dead processes left there. */
  public static WorkFolder in(Path parent, String prefix) throws IOException {
    sweep(parent, prefix);
    Path path = parent.resolve(prefix + PROCESS + UUID.randomUUID());
    makePrivate(path);
    try {
      return new WorkFolder(path, lock(path));
    } catch (IOException e) {
      remove(path);
      throw e;
    }
  }

  /** The folder, made again if a cleaner of old temporary files has taken it. */
  public Path path() throws IOException {
    if (!Files.isDirectory(path)) {
      makePrivate(path);
    }
    return path;
  }

  private static void makePrivate(Path folder) throws IOException {
    Files.createDirectory(folder, ownerOnly(folder));
  }

  /** What keeps other users out of a new folder, where its file system has permissions. */
  public static FileAttribute<?>[] ownerOnly(Path folder) {
    return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))
        }
        : new FileAttribute<?>[0];
  }

  /** The file gets its name only once it is locked, so that no sweep finds it free. */
  private static FileChannel lock(Path folder) throws IOException {
    Path unnamed = folder.resolve(LOCK + ".new");
    FileChannel channel = FileChannel.open(unnamed, CREATE_NEW, WRITE);
    try {
      if (channel.tryLock() != null) {
        Files.move(unnamed, folder.resolve(LOCK), StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException diskWithoutLocks) {
      // The folder still serves, and is never swept.
    }
    return channel;
  }

  private static void sweep(Path parent, String prefix) {
    try (var folders = Files.newDirectoryStream(parent, prefix + "*")) {
      for (Path folder : folders) {
        if (!folder.getFileName().toString().startsWith(prefix + PROCESS) && isAbandoned(folder)) {
          remove(folder);
        }
      }
    } catch (IOException | DirectoryIteratorException unlisted) {
      // Tidying is no reason to fail.
    }
  }

  private static boolean isAbandoned(Path folder) {
    Path file = folder.resolve(LOCK);
    if (!Files.isDirectory(folder, NOFOLLOW_LINKS) || !Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      return false;
    }
    try (var channel = FileChannel.open(file, WRITE)) {
      return channel.tryLock() != null;
    } catch (IOException | OverlappingFileLockException notOurs) {
      return false;
    }
  }

  /** The lock goes last, so that a removal which is cut short is taken up again. */
  private static void remove(Path folder) {
    try {
      for (Path entry : MoreFiles.listFiles(folder)) {
        if (!entry.endsWith(LOCK)) {
          MoreFiles.deleteRecursively(entry, RecursiveDeleteOption.ALLOW_INSECURE);
        }
      }
      Files.deleteIfExists(folder.resolve(LOCK));
      Files.delete(folder);
    } catch (IOException goneOrInUse) {
      // Whatever is left is for the next sweep.
    }
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      // Nothing was written to it.
    }
    remove(path);
  }
}
