package dev.tufa.duckdb;

import com.google.common.base.Suppliers;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.saving.ParquetMarks;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One state of a file, as a table. The file is examined once, when a query first names it. */
final class FileTable implements Table {
  private final Identity identity;
  private final Database database;
  private final Supplier<Reading> reading = Suppliers.memoize(this::examine);

  private record Identity(String schema, String name, Path path, FileFormat format) {}

  /** A file in a known format. With no name it is called by its stem. */
  static Stream<Found> find(Spot spot, Database database) {
    Path path = spot.path();
    return FileFormat.of(path)
        .filter(format -> Files.isRegularFile(path))
        .map(
            format ->
                new Identity(
                    spot.schema(), spot.name().orElse(FileFormat.stem(path)), path, format))
        .map(
            file ->
                new Found(
                    file.schema(),
                    file.name(),
                    path,
                    Found.stateOf(path),
                    () -> new FileTable(file, database)))
        .stream();
  }

  private record Reading(String sql, List<Column> columns) {}

  private FileTable(Identity identity, Database database) {
    this.identity = identity;
    this.database = database;
  }

  @Override
  public String schema() {
    return identity.schema();
  }

  @Override
  public String name() {
    return identity.name();
  }

  @Override
  public List<Column> columns() {
    return reading.get().columns();
  }

  @Override
  public String sql() {
    return reading.get().sql();
  }

  @Override
  public Kind kind() {
    try {
      return Optional.of(identity)
          .filter(file -> file.format() == FileFormat.PARQUET)
          .flatMap(file -> ParquetMarks.read(file.path(), database))
          .map(marks -> marks.definition().kind())
          .orElse(Kind.TABLE);
    } catch (TufaException laterFormat) {
      return Kind.TABLE;
    }
  }

  private Reading examine() {
    if (identity.path().toFile().length() == 0) {
      throw unreadable("It is empty, so it has no columns.", null);
    }
    try {
      String sql = identity.format().reader(identity.path(), database);
      return new Reading(sql, database.describe("SELECT * FROM " + sql));
    } catch (TufaException e) {
      throw unreadable(e.getMessage(), e);
    }
  }

  private TufaException unreadable(String why, @Nullable Throwable cause) {
    return new TufaException(
        ErrorCode.BAD_SOURCE,
        "Cannot read %s as %s. %s".formatted(identity.path(), identity.format(), why),
        cause);
  }
}
