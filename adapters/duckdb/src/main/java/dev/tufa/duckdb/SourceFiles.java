package dev.tufa.duckdb;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.tufa.core.Addresses;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Names;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.documents.DocumentFolders;
import dev.tufa.duckdb.files.ParquetFolder;
import dev.tufa.duckdb.saving.ViewFile;
import dev.tufa.planner.engine.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the tables among the sources. It looks afresh each time, since files come and go. */
final class SourceFiles {

  private final List<Place> places;
  private final DocumentFolders documents;
  private final Map<Object, Table> known = new HashMap<>();

  private record Place(@Nullable String name, Path path) {}

  SourceFiles(List<Source> sources) {
    this.places = sources.stream().map(SourceFiles::locate).distinct().toList();
    this.documents = new DocumentFolders(folders());
  }

  /** What the engine may read. */
  List<Path> readable() {
    return places.stream().map(Place::path).distinct().toList();
  }

  synchronized List<Table> tables(Database database) {
    Map<String, Map<Object, Found>> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    found(database)
        .forEach(
            found ->
                byName
                    .computeIfAbsent(
                        found.schema() + "." + found.name(), name -> new LinkedHashMap<>())
                    .put(found.identity(), found));
    known
        .keySet()
        .retainAll(
            byName.values().stream()
                .flatMap(same -> same.keySet().stream())
                .collect(Collectors.toSet()));
    return byName.values().stream()
        .map(same -> List.copyOf(same.values()))
        .filter(same -> same.size() > 1 || !ViewFile.isNamedAsOne(same.get(0).path()))
        .map(
            same ->
                same.size() > 1
                    ? clash(same)
                    : known.computeIfAbsent(
                        same.get(0).identity(), unused -> FoundTable.open(same.get(0))))
        .toList();
  }

  /** What has the name that a new file's table would get. */
  Optional<Path> namesake(Path file, Database database) {
    return places.stream()
        .flatMap(this::schemas)
        .filter(schema -> schema.getValue().equals(file.getParent()))
        .flatMap(
            schema ->
                found(database).filter(found -> found.schema().equalsIgnoreCase(schema.getKey())))
        .filter(found -> found.name().equalsIgnoreCase(FileFormat.stem(file)))
        .map(Found::path)
        .findFirst();
  }

  /**
   * Views are among them only so that no table hides one in silence. They are never opened here.
   */
  private Stream<Found> found(Database database) {
    return everySpot()
        .flatMap(
            spot ->
                leadsOut(spot.path())
                    ? refused(spot)
                    : Streams.concat(
                        FileTable.find(spot, database),
                        documents.find(spot),
                        ViewFile.find(spot).stream()
                            .map(view -> nameOnly(spot, view.name(), "It is a view."))));
  }

  private static Found nameOnly(Spot spot, String name, String why) {
    return new Found(
        spot.schema(), name, spot.path(), why, () -> new UnreadableTable(spot.schema(), name, why));
  }

  /** Each source, each entry of a folder, and each entry of the subfolders of an unnamed one. */
  Stream<Spot> spots() {
    return everySpot().filter(spot -> !leadsOut(spot.path()));
  }

  private Stream<Spot> everySpot() {
    return places.stream()
        .flatMap(
            place -> {
              var whole =
                  new Spot(Table.DEFAULT_SCHEMA, Optional.ofNullable(place.name()), place.path());
              return Stream.concat(
                  Stream.of(whole),
                  schemas(place)
                      .flatMap(
                          schema ->
                              entries(schema.getValue()).stream()
                                  .map(
                                      entry ->
                                          new Spot(schema.getKey(), Optional.empty(), entry))));
            });
  }

  /** The sources that are folders. */
  List<Path> folders() {
    return places.stream().map(Place::path).filter(Files::isDirectory).toList();
  }

  /** The folders whose files are in a schema. A link may lead out of the sources, so it is none. */
  List<Path> foldersOf(String schema) {
    return places.stream()
        .flatMap(this::schemas)
        .filter(each -> each.getKey().equalsIgnoreCase(schema))
        .map(Map.Entry::getValue)
        .filter(folder -> folders().contains(folder) || !Files.isSymbolicLink(folder))
        .toList();
  }

  /** Whether it is a link to something outside all sources. */
  private boolean leadsOut(Path path) {
    return Files.isSymbolicLink(path)
        && places.stream().noneMatch(place -> isInside(path, place.path()));
  }

  private static boolean isInside(Path path, Path source) {
    try {
      return path.toRealPath().startsWith(source.toRealPath());
    } catch (IOException leadsNowhere) {
      return false;
    }
  }

  private static Stream<Found> refused(Spot link) {
    String name = FileFormat.stem(link.path());
    String why =
        link.path()
            + " is a link that leads out of the sources. Give what it leads to as a source too, with a name of its own: other=PLACE.";
    return FileFormat.of(link.path()).stream().map(any -> nameOnly(link, name, why));
  }

  private static boolean isPartitioned(Path folder) {
    return ParquetFolder.of(folder).filter(ParquetFolder::isPartitioned).isPresent();
  }

  private Stream<Map.Entry<String, Path>> schemas(Place place) {
    if (!Files.isDirectory(place.path()) || isPartitioned(place.path())) {
      return Stream.empty();
    } else if (place.name() != null) {
      return Stream.of(Map.entry(place.name(), place.path()));
    }
    return Stream.concat(
        Stream.of(Map.entry(Table.DEFAULT_SCHEMA, place.path())),
        entries(place.path()).stream()
            .filter(entry -> Files.isDirectory(entry) && Files.isReadable(entry))
            .filter(folder -> !leadsOut(folder) && !isPartitioned(folder))
            .map(folder -> Map.entry(folder.getFileName().toString(), folder)));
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
    Path path = Addresses.path(source.place()).toAbsolutePath().normalize();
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
  private static Table clash(List<Found> files) {
    Found first = files.get(0);
    return new UnreadableTable(
        first.schema(),
        first.name(),
        "The table '%s' could be %s. Rename a file, or give it as a source with a name of its own: other=FILE."
            .formatted(
                first.name(),
                files.stream().map(file -> file.path().toString()).collect(joining(" or "))));
  }
}
