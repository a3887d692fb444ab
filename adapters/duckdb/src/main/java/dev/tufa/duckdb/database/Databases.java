package dev.tufa.duckdb.database;

import dev.tufa.core.Addresses;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.Source;
import dev.tufa.duckdb.Spot;
import dev.tufa.duckdb.database.jdbc.Connections;
import dev.tufa.duckdb.database.jdbc.JdbcDatabase;
import dev.tufa.duckdb.database.mongo.MongoSource;
import dev.tufa.planner.engine.Reach;
import dev.tufa.planner.engine.SavedView;
import dev.tufa.planner.engine.Shelf;
import dev.tufa.planner.engine.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The databases among an engine's sources: those that were named, and files in its folders. */
public final class Databases implements AutoCloseable {
  private static final Pattern FILE_URL =
      Pattern.compile("jdbc:(sqlite|duckdb):(?:file:)?([^?;]*).*");

  private final Set<String> writable = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final List<Source> others = new ArrayList<>();
  private final List<ForeignDatabase> named = new CopyOnWriteArrayList<>();
  private final Map<Spot, ForeignDatabase> inFolders = new HashMap<>();

  public Databases(List<Source> sources, List<String> writable) {
    this.writable.addAll(writable);
    for (Source source : sources.stream().distinct().toList()) {
      open(source).ifPresentOrElse(this::add, () -> others.add(source));
    }
  }

  /** The sources that are no databases. */
  public List<Source> others() {
    return others;
  }

  public void add(String name, DataSource source) {
    add(new JdbcDatabase(name, Connections.borrowed(name, source)));
  }

  public List<String> names(Stream<Spot> spots) {
    return now(spots).stream().map(ForeignDatabase::name).distinct().toList();
  }

  /** Why each failed that the last listing left out. */
  public List<String> unreached(Stream<Spot> spots) {
    return now(spots).stream().flatMap(database -> database.fault().stream()).toList();
  }

  public Stream<Table> tables(Reach reach, Supplier<Stream<Spot>> spots) {
    return within(reach, spots).stream()
        .map(database -> reach.equals(Reach.ALL) ? database.recent() : database.fresh())
        .flatMap(contents -> contents.tables().stream());
  }

  /** As they were when the tables were listed. */
  public Stream<SavedView> views(Reach reach, Supplier<Stream<Spot>> spots) {
    return within(reach, spots).stream().flatMap(database -> database.recent().views().stream());
  }

  /** Empty if the schema is no database's. */
  public Optional<Shelf> shelf(String schema, Supplier<Stream<Spot>> spots) {
    return within(Reach.of(schema), spots).stream()
        .max(Comparator.comparing(database -> database.name().length()))
        .map(database -> database.shelf(schema, writable.contains(database.name())));
  }

  @Override
  public void close() {
    named.forEach(ForeignDatabase::close);
  }

  private void add(ForeignDatabase database) {
    if (database.name().equalsIgnoreCase(Table.SYSTEM_SCHEMA)
        || named.stream().map(ForeignDatabase::name).anyMatch(database.name()::equalsIgnoreCase)) {
      throw clash(database.name());
    }
    named.add(database);
  }

  private List<ForeignDatabase> within(Reach reach, Supplier<Stream<Spot>> spots) {
    if (reach.equals(Reach.NONE)) {
      return List.of();
    }
    List<ForeignDatabase> found = new ArrayList<>();
    Map<String, List<ForeignDatabase>> byName =
        now(spots.get()).stream()
            .filter(database -> reach.includes(database.name()))
            .collect(Collectors.groupingBy(database -> database.name().toLowerCase(Locale.ROOT)));
    byName.forEach(
        (name, same) -> {
          // A source of that name hides the files that lie in a folder.
          if (same.size() == 1 || named.contains(same.get(0))) {
            found.add(same.get(0));
          } else if (!reach.equals(Reach.ALL)) {
            throw clash(name);
          }
        });
    return found;
  }

  private synchronized List<ForeignDatabase> now(Stream<Spot> spots) {
    List<Spot> files =
        spots
            .filter(spot -> DatabaseFile.stem(spot.path()).isPresent())
            .filter(spot -> DatabaseFile.in(spot.path()).isPresent())
            .distinct()
            .toList();
    inFolders.keySet().retainAll(files);
    return Stream.concat(
            named.stream(),
            files.stream().map(spot -> inFolders.computeIfAbsent(spot, this::found)))
        .toList();
  }

  private ForeignDatabase found(Spot spot) {
    String folder = spot.schema().equals(Table.DEFAULT_SCHEMA) ? "" : spot.schema() + ".";
    return file(
        folder + DatabaseFile.stem(spot.path()).orElseThrow(),
        spot.path(),
        DatabaseFile.toMake(spot.path()));
  }

  private Optional<ForeignDatabase> open(Source source) {
    String place = source.place();
    String name = source.name();
    Matcher fileUrl = FILE_URL.matcher(place);
    if (fileUrl.matches()) {
      var kind = DatabaseFile.valueOf(fileUrl.group(1).toUpperCase(Locale.ROOT));
      return Optional.of(givenFile(name, path(fileUrl.group(2)), kind));
    } else if (Addresses.isDatabase(place) && name != null) {
      return Optional.of(server(name, place));
    } else if (Addresses.isDatabase(place) || place.contains("://")) {
      throw new TufaException(
          ErrorCode.BAD_SOURCE,
          "The source %s must be a file, a folder, or NAME=URL of a database. Such a URL starts with jdbc:, postgres://, mysql://, mariadb:// or mongodb://."
              .formatted(Addresses.hidden(place)));
    }
    Path path = path(place);
    boolean database =
        (DatabaseFile.stem(path).isPresent() && !Files.isDirectory(path))
            || DatabaseFile.in(path).isPresent();
    return database
        ? Optional.of(givenFile(name, path, DatabaseFile.toMake(path)))
        : Optional.empty();
  }

  private static ForeignDatabase server(String name, String url) {
    UnaryOperator<String> censor = Address.censor(url);
    return url.regionMatches(true, 0, "mongodb", 0, "mongodb".length())
        ? new MongoSource(
            name, Address.parse(url).orElseThrow(() -> Drivers.malformed(name)), censor)
        : new JdbcDatabase(name, Connections.toServer(name, Drivers.opener(name, url), censor));
  }

  private ForeignDatabase givenFile(@Nullable String given, Path path, DatabaseFile ifNew) {
    String name =
        given != null ? given : DatabaseFile.stem(path).orElse(String.valueOf(path.getFileName()));
    boolean empty = Files.isRegularFile(path) && path.toFile().length() == 0;
    if (!Files.exists(path) && !writable.contains(name)) {
      throw new TufaException(
          ErrorCode.BAD_SOURCE,
          "There is no file %s. Check the source's path, or set writable=%s to have it made."
              .formatted(path, name));
    } else if (Files.exists(path) && !empty && DatabaseFile.in(path).isEmpty()) {
      throw new TufaException(
          ErrorCode.BAD_SOURCE,
          "Cannot read %s as a SQLite or DuckDB file. Check that it is one, is not encrypted, and that you may read it."
              .formatted(path));
    }
    return file(name, path, ifNew);
  }

  private ForeignDatabase file(String name, Path path, DatabaseFile ifNew) {
    return new JdbcDatabase(
        name,
        Connections.toFile(
            name, () -> DatabaseFile.in(path).orElse(ifNew).open(path, writable.contains(name))));
  }

  private static Path path(String place) {
    return Addresses.path(place).toAbsolutePath().normalize();
  }

  private static TufaException clash(String name) {
    return new TufaException(
        ErrorCode.BAD_SOURCE,
        "The name '%s' is taken twice. Give the database as a source with a name of its own: other=PLACE."
            .formatted(name));
  }
}
