package dev.tufa.core.store;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tufa.core.Cancellation;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.disk.WorkFolder;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of conversations' results: a folder for each conversation, and in it a numbered file
 * for each result. To make room, the oldest are replaced by empty files, so that a number never
 * comes to stand for other rows.
 */
public final class ResultFiles implements AutoCloseable {
  /** For all projects of a store together. */
  private static final long ROOM = 1L << 30;

  private static final String ENDING = ".rows";

  private final Optional<Path> store;
  private final Project project;
  private final long room;
  private @Nullable WorkFolder temporary;
  private boolean closed;

  /** Fills a draft, and says whether to keep it. */
  public interface Content {
    boolean write(Path draft) throws IOException;
  }

  /** With no store, they lie in a temporary folder that ends on close. */
  public ResultFiles(Optional<Path> store, Project project) {
    this(store, project, ROOM);
  }

  public ResultFiles(Optional<Path> store, Project project, long room) {
    this.store = store;
    this.project = project;
    this.room = room;
  }

  /** The most bytes that one result may take. */
  public long largest() {
    return room / 8;
  }

  /** Those of the conversation's results, in order, whether or not their rows are still there. */
  public List<Integer> numbers(String conversation) {
    return root().stream()
        .flatMap(root -> entries(folder(root, conversation).toFile()))
        .map(File::getName)
        .filter(name -> name.matches("\\d{1,9}\\" + ENDING))
        .map(name -> Integer.valueOf(name.replace(ENDING, "")))
        .sorted()
        .toList();
  }

  /** The file of a result that {@link #numbers} lists. It is empty if it had to make room. */
  public Path file(String conversation, int number) {
    return folder(root().orElseThrow(), conversation).resolve(number + ENDING);
  }

  /** Adds a whole file or none, and returns its number. */
  public Optional<Integer> add(String conversation, Content content) throws IOException {
    Path root = madeRoot();
    try (WorkFolder work = WorkFolder.in(root, ".tufa-")) {
      Path draft = work.path().resolve("draft.tmp");
      if (!content.write(draft)) {
        return Optional.empty();
      }
      try (var channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        channel.force(true);
      }
      return Optional.of(place(draft, root, conversation));
    }
  }

  private synchronized int place(Path draft, Path root, String conversation) throws IOException {
    makeRoom(root, Files.size(draft), draft.resolveSibling("empty.tmp"));
    Files.createDirectories(folder(root, conversation));
    int number = numbers(conversation).stream().reduce(0, Math::max) + 1;
    // Making the file claims its number among processes.
    while (!file(conversation, number).toFile().createNewFile()) {
      number++;
    }
    Files.move(draft, file(conversation, number), StandardCopyOption.ATOMIC_MOVE);
    return number;
  }

  /** A file is replaced and not cut short, so that a query which is reading it gets all of it. */
  private void makeRoom(Path root, long bytes, Path empty) throws IOException {
    record Held(Path file, long bytes, long time) {}
    List<Held> newestFirst =
        entries(root.toFile())
            .flatMap(ResultFiles::entries)
            .filter(file -> file.getName().endsWith(ENDING))
            .map(file -> new Held(file.toPath(), file.length(), file.lastModified()))
            .filter(held -> held.bytes() > 0)
            .sorted(Comparator.comparingLong(Held::time).reversed())
            .toList();
    long used = bytes;
    for (Held held : newestFirst) {
      used += held.bytes();
      if (used > room) {
        try {
          Files.move(Files.write(empty, new byte[0]), held.file(), StandardCopyOption.ATOMIC_MOVE);
        } catch (NoSuchFileException deletedMeanwhile) {
          // Its room is free all the same.
        }
      }
    }
    long free = root.toFile().getUsableSpace();
    if (free < StoreFile.LEAST_ROOM && root.toFile().getTotalSpace() > 0) {
      // What is left is for paid answers.
      throw new IOException("No space left on device");
    }
  }

  /** Deletes all of a conversation's results. */
  public synchronized void delete(String conversation) {
    Optional<Path> folder = root().map(root -> folder(root, conversation)).filter(Files::exists);
    try {
      if (folder.isPresent()) {
        MoreFiles.deleteRecursively(folder.get(), RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw Trouble.UNWRITABLE.in(folder.get(), e);
    }
  }

  /** A hash, so that no conversation's name can lead elsewhere. */
  private Path folder(Path root, String conversation) {
    return root.resolve(Fingerprint.of(project.scope(), conversation).toString());
  }

  private static Stream<File> entries(File folder) {
    return Stream.ofNullable(folder.listFiles()).flatMap(Arrays::stream);
  }

  private synchronized Optional<Path> root() {
    try {
      return temporary == null
          ? store.map(path -> path.resolve("results"))
          : Optional.of(temporary.path());
    } catch (IOException gone) {
      return Optional.empty();
    }
  }

  private synchronized Path madeRoot() throws IOException {
    if (closed) {
      throw Cancellation.exception();
    } else if (store.isEmpty() && temporary == null) {
      temporary = WorkFolder.in(Path.of(System.getProperty("java.io.tmpdir")), "tufa-");
    }
    Path root = root().orElseThrow(() -> new IOException("No folder"));
    return Files.createDirectories(root, WorkFolder.ownerOnly(root));
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (temporary != null) {
      temporary.close();
      temporary = null;
    }
  }
}
