package dev.tufa.duckdb.documents;

import com.google.common.graph.Traverser;
import com.google.common.io.MoreFiles;
import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.Demand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A folder with all its subfolders. Hidden entries are left out, and links to folders not followed.
 *
 * @param sources the folders that a link to a file may lead into
 */
record Folder(Path root, List<Path> sources) {
  /** Word keeps ~$NAME beside each open document, and macOS adds a folder to a zip. */
  private static final Pattern HIDDEN = Pattern.compile("(?s)(\\.|~\\$).*|__MACOSX");

  /** The extension, in lower case. */
  static String typeOf(Path file) {
    return MoreFiles.getFileExtension(file).toLowerCase(Locale.ROOT);
  }

  Iterable<Path> nearestFirst() {
    return Traverser.forTree(this::entries).breadthFirst(entries(root));
  }

  /** The files of these types that a statement needs, and any subfolder that may hide some. */
  List<Entry> files(Set<String> types, Demand demand, Cancellation cancellation) {
    List<Entry> files = new ArrayList<>();
    for (Path path : nearestFirst()) {
      cancellation.check();
      if (Files.isDirectory(path) ? !Files.isReadable(path) : types.contains(typeOf(path))) {
        files.add(new Entry(this, path));
      }
    }
    if (!Files.isDirectory(root)) {
      throw new TufaException(
          ErrorCode.BAD_SOURCE,
          "The folder %s went away while the statement read it. Put it back, and run the statement again."
              .formatted(root));
    }
    return files.stream()
        .filter(file -> file.isNeededBy(demand))
        .sorted(Comparator.comparing(Entry::name))
        .limit(demand.rows())
        .toList();
  }

  boolean isInsideSources(Path file) throws IOException {
    Path real = file.toRealPath();
    for (Path source : sources) {
      if (Files.exists(source) && real.startsWith(source.toRealPath())) {
        return true;
      }
    }
    return false;
  }

  private List<Path> entries(Path folder) {
    if (!folder.equals(root) && !Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> !HIDDEN.matcher(entry.getFileName().toString()).matches())
          .sorted()
          .toList();
    } catch (IOException unreadable) {
      // It has a row of its own, with an error.
      return List.of();
    }
  }
}
