package dev.tufa.duckdb;

import com.google.common.base.Suppliers;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.files.FileJob;
import dev.tufa.duckdb.files.ParquetFolder;
import dev.tufa.duckdb.files.Prefix;
import dev.tufa.duckdb.files.Workbook;
import dev.tufa.duckdb.saving.ParquetMarks;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.SourceChanged;
import dev.tufa.planner.engine.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One state of a file, as a table. The file is examined once, when a query first names it. */
final class FileTable implements Table {
  private final Identity identity;
  private final Database database;
  private final BooleanSupplier changed;
  private final Supplier<Reading> reading = Suppliers.memoize(this::examine);

  /** The same rows from a copy, once lines have been added to the file. */
  private @Nullable Reading copied;

  /** The part is a sheet's name, and else empty. */
  private record Identity(
      String schema,
      String name,
      Path path,
      String part,
      FileFormat format,
      Function<FileJob, String> reader) {
    Found found(Object state, Supplier<Object> now, Database database) {
      return new Found(
          schema,
          name,
          path,
          state,
          () -> new FileTable(this, database, () -> !state.equals(now.get())));
    }
  }

  /** The job is kept because the SQL may name its copies. */
  private record Reading(FileJob job, String sql, List<Column> columns, Optional<Prefix> prefix) {}

  private FileTable(Identity identity, Database database, BooleanSupplier changed) {
    this.changed = changed;
    this.identity = identity;
    this.database = database;
  }

  /** A file in a known format, or a folder of parts. With no name it is called by its stem. */
  static Stream<Found> find(Spot spot, Database database) {
    Path path = spot.path();
    Optional<FileFormat> format = FileFormat.of(path).filter(any -> Files.isRegularFile(path));
    if (format.isEmpty()) {
      return ParquetFolder.of(path)
          .map(
              folder ->
                  new Identity(
                          spot.schema(),
                          spot.name().orElse(folder.name()),
                          path,
                          "",
                          FileFormat.PARQUET,
                          job -> folder.sql())
                      .found(folder.state(), folder::state, database))
          .stream();
    }
    Object state = FileJob.stateOf(path);
    return identities(spot, format.get())
        .map(each -> each.found(state, () -> FileJob.stateOf(path), database));
  }

  private static Stream<Identity> identities(Spot spot, FileFormat format) {
    Path path = spot.path();
    String name = spot.name().orElse(FileFormat.stem(path));
    if (format == FileFormat.OTHER_SPREADSHEET && spot.name().isEmpty() && wasSavedAgain(path)) {
      return Stream.empty();
    }
    List<Workbook.Tab> sheets = format == FileFormat.XLSX ? Workbook.sheets(path) : List.of();
    var whole =
        new Identity(spot.schema(), name, path, "", format, job -> format.reader(job, path));
    return Stream.concat(
        Stream.of(whole),
        sheets.stream()
            .filter(any -> sheets.size() > 1)
            .map(
                sheet ->
                    new Identity(
                        spot.schema(),
                        name + "_" + sheet.name(),
                        path,
                        "#" + sheet.name(),
                        format,
                        job -> job.sheet(sheet.index()))));
  }

  /** Following the advice to save it anew must not make two tables of one name. */
  private static boolean wasSavedAgain(Path file) {
    return Stream.of(".xlsx", ".csv")
        .anyMatch(ending -> Files.exists(file.resolveSibling(FileFormat.stem(file) + ending)));
  }

  /** What tells it from the other tables in its file. */
  String part() {
    return identity.part();
  }

  /** Empty unless it is Parquet. A single file is its own folder. */
  Optional<ParquetFolder> parquet() {
    Path path = identity.path();
    if (identity.format() != FileFormat.PARQUET) {
      return Optional.empty();
    }
    return Files.isRegularFile(path)
        ? Optional.of(new ParquetFolder(path, List.of(path)))
        : ParquetFolder.of(path);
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
  public synchronized String sql() {
    return (copied == null ? reading.get() : copied).sql();
  }

  @Override
  public synchronized boolean restore() {
    if (copied == null && changed.getAsBoolean()) {
      copied = readCopy().filter(copy -> copy.columns().equals(columns())).orElse(null);
      return copied != null;
    }
    return true;
  }

  @Override
  public Kind kind() {
    try {
      return Optional.of(identity)
          .filter(file -> file.format() == FileFormat.PARQUET && Files.isRegularFile(file.path()))
          .flatMap(file -> ParquetMarks.read(file.path(), database))
          .map(marks -> marks.definition().kind())
          .orElse(Kind.TABLE);
    } catch (TufaException laterFormat) {
      return Kind.TABLE;
    }
  }

  private Reading examine() {
    if (Files.isRegularFile(identity.path()) && identity.path().toFile().length() == 0) {
      throw unreadable("It is empty, so it has no columns.", null);
    }
    try {
      return read(
          new FileJob(identity.path(), database),
          identity.format().isText() ? Prefix.of(identity.path()) : Optional.empty());
    } catch (TufaException e) {
      throw unreadable(e.getMessage(), e);
    }
  }

  private Optional<Reading> readCopy() {
    try {
      return reading
          .get()
          .prefix()
          .flatMap(prefix -> FileJob.on(prefix, database))
          .map(job -> read(job, Optional.empty()));
    } catch (TufaException cutInsideARow) {
      return Optional.empty();
    }
  }

  private Reading read(FileJob job, Optional<Prefix> prefix) {
    String sql = identity.reader().apply(job);
    return new Reading(job, sql, database.describe("SELECT * FROM " + sql), prefix);
  }

  private TufaException unreadable(@Nullable String why, @Nullable Throwable cause) {
    return changed.getAsBoolean()
        ? SourceChanged.failure(this)
        : new TufaException(
            ErrorCode.BAD_SOURCE,
            "Cannot read %s%s. %s"
                .formatted(identity.path(), identity.part().replaceFirst("#", ", sheet "), why),
            cause);
  }
}
