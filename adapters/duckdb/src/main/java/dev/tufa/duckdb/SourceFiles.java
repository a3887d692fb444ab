package dev.tufa.duckdb;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Names;
import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the tables among the sources. It looks afresh each time, since files come and go. */
final class SourceFiles {
  private final List<Place> places;
  private final Map<FileTable.Identity, FileTable> known = new HashMap<>();

  private record Place(@Nullable String name, Path path) {}

  SourceFiles(List<Source> sources) {
    this.places = sources.stream().map(SourceFiles::locate).distinct().toList();
  }

  /** What the engine may read: the sources, and the files that links in them now lead to. */
  List<Path> readable() {
    return Stream.concat(
            places.stream().map(Place::path),
            places.stream().flatMap(SourceFiles::files).map(FileTable.Identity::path))
        .distinct()
        .toList();
  }

  synchronized List<Table> tables(Database database) {
    Map<String, Set<FileTable.Identity>> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    places.stream()
        .flatMap(SourceFiles::files)
        .forEach(
            file ->
                byName
                    .computeIfAbsent(
                        file.schema() + "." + file.name(), name -> new LinkedHashSet<>())
                    .add(file));
    known
        .keySet()
        .retainAll(byName.values().stream().flatMap(Set::stream).collect(Collectors.toSet()));
    return byName.values().stream()
        .<Table>map(
            files ->
                files.size() > 1
                    ? new Clash(List.copyOf(files))
                    : known.computeIfAbsent(
                        Iterables.getOnlyElement(files), file -> new FileTable(file, database)))
        .toList();
  }

  private static Stream<FileTable.Identity> files(Place place) {
    if (!Files.isDirectory(place.path())) {
      return FileTable.Identity.of(Table.DEFAULT_SCHEMA, place.name(), place.path()).stream();
    }
    if (place.name() != null) {
      return filesIn(place.name(), place.path());
    }
    return Stream.concat(
        filesIn(Table.DEFAULT_SCHEMA, place.path()),
        entries(place.path()).stream()
            .filter(entry -> Files.isDirectory(entry) && Files.isReadable(entry))
            .flatMap(folder -> filesIn(folder.getFileName().toString(), folder)));
  }

  private static Stream<FileTable.Identity> filesIn(String schema, Path folder) {
    return entries(folder).stream()
        .flatMap(file -> FileTable.Identity.of(schema, null, file).stream());
  }

  private static List<Path> entries(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> !entry.getFileName().toString().startsWith("."))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new TufaException(
          ErrorCode.BAD_SOURCE,
          "Cannot list the folder " + folder + ". Check that it is there and that you may read it.",
          e);
    }
  }

  private static Place locate(Source source) {
    if (source.place().contains("://") || source.place().startsWith("jdbc:")) {
      // The address is not shown, as it may hold a password.
      throw new TufaException(
          ErrorCode.BAD_SOURCE,
          "A source must be a file or a folder, not an address. Export the data to CSV, JSON or Parquet.");
    }
    Path path =
        Path.of(
                source
                    .place()
                    .replaceFirst(
                        "^~(?=/|$)", Matcher.quoteReplacement(System.getProperty("user.home"))))
            .toAbsolutePath()
            .normalize();
    if (!Files.exists(path)) {
      Path parent = requireNonNull(path.getParent());
      List<String> beside =
          Files.isDirectory(parent) && Files.isReadable(parent)
              ? entries(parent).stream().map(entry -> entry.getFileName().toString()).toList()
              : List.of();
      String advice = Names.didYouMean(path.getFileName().toString(), beside);
      throw new TufaException(
          ErrorCode.BAD_SOURCE,
          "There is no file or folder "
              + path
              + ". "
              + (advice.isEmpty() ? "Check the source's path." : advice.strip()));
    }
    if (!Files.isDirectory(path) && FileFormat.of(path).isEmpty()) {
      throw new TufaException(
          ErrorCode.BAD_SOURCE,
          "Cannot tell the format of "
              + path
              + ". Its name must end in one of "
              + FileFormat.extensions()
              + ".");
    }
    return new Place(source.name(), path);
  }

  /** Files that would be the same table. Picking one of them would give wrong rows in silence. */
  private record Clash(List<FileTable.Identity> files) implements Table {
    @Override
    public String schema() {
      return files.get(0).schema();
    }

    @Override
    public String name() {
      return files.get(0).name();
    }

    @Override
    public List<Column> columns() {
      throw error();
    }

    @Override
    public String sql() {
      throw error();
    }

    private TufaException error() {
      return new TufaException(
          ErrorCode.BAD_SOURCE,
          "The table '%s' could be %s. Rename a file, or give it as a source with a name of its own: other=FILE."
              .formatted(
                  name(),
                  files.stream().map(file -> file.path().toString()).collect(joining(" or "))));
    }
  }
}
