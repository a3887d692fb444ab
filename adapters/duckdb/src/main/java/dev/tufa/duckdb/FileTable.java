package dev.tufa.duckdb;

import com.google.common.base.Suppliers;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Table;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One state of a file, as a table. The file is examined once, when a query first names it. */
final class FileTable implements Table {
  private final Identity identity;
  private final Database database;
  private final Supplier<Reading> reading = Suppliers.memoize(this::examine);

  /** A file under its table's name; the size and time tell one state of it from the next. */
  record Identity(
      String schema, String name, Path path, FileFormat format, long size, long modified) {
    /** Empty unless the path is a file in a known format. With no name it is called by its stem. */
    static Optional<Identity> of(String schema, @Nullable String name, Path path) {
      File file = path.toFile();
      return FileFormat.of(path)
          .filter(format -> file.isFile())
          .map(
              format ->
                  new Identity(
                      schema,
                      name == null ? FileFormat.stem(path) : name,
                      path,
                      format,
                      file.length(),
                      file.lastModified()));
    }
  }

  private record Reading(String sql, List<Column> columns) {}

  FileTable(Identity identity, Database database) {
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

  private Reading examine() {
    if (identity.size() == 0) {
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
