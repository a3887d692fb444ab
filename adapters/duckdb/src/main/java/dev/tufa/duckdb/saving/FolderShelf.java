package dev.tufa.duckdb.saving;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.Database;
import dev.tufa.planner.engine.Definition;
import dev.tufa.planner.engine.Output;
import dev.tufa.planner.engine.Shelf;
import dev.tufa.planner.engine.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** A folder as a database. A materialized view's answers lie in its hidden subfolder. */
public record FolderShelf(Path folder, Database database) implements Shelf {
  private static final String TABLE_ENDING = ".parquet";

  /** What every system takes as a file's name, and does not hide. */
  private static final Pattern NAME = Pattern.compile("(?!\\.)[^\\p{C}/\\\\:*?\"<>|]{1,80}");

  @Override
  public void check(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new TufaException(
          ErrorCode.INVALID_QUERY,
          "A saved name becomes a file's. It may have up to 80 characters, no dot first, and none of / \\ : * ? \" < > |.");
    }
  }

  @Override
  public Optional<Definition> definition(String name) {
    return ViewFile.read(file(name, ViewFile.ENDING))
        .or(() -> marks(name).map(ParquetMarks::definition));
  }

  @Override
  public Optional<byte[]> pins(String name) {
    try {
      Optional<Path> file = pinsFile(marks(name));
      return file.isEmpty() ? Optional.empty() : Optional.of(Files.readAllBytes(file.get()));
    } catch (IOException lost) {
      return Optional.empty();
    }
  }

  @Override
  public void saveView(String name, Definition definition) {
    Path file = file(name, ViewFile.ENDING);
    AtomicFile.write(
        file,
        () -> ViewFile.read(file).isPresent(),
        draft -> Files.writeString(draft, ViewFile.text(definition)));
  }

  /**
   * The answers go first, under a new name, so that the old rows keep theirs until they are
   * replaced.
   */
  @Override
  public long saveRows(String name, Definition definition, byte[] pins, Output rows) {
    boolean view = definition.kind() == Table.Kind.MATERIALIZED_VIEW;
    var marks = new ParquetMarks(definition, view ? UUID.randomUUID().toString() : "");
    Optional<Path> own = pinsFile(Optional.of(marks));
    Optional<Path> unused = own;
    try {
      own.ifPresent(file -> AtomicFile.write(file, () -> false, draft -> Files.write(draft, pins)));
      Optional<Path> replaced = pinsFile(marks(name));
      long count =
          new RowWriter(rows)
              .parquet(
                  file(name, TABLE_ENDING), () -> marks(name).isPresent(), List.of(marks.option()));
      unused = replaced;
      return count;
    } finally {
      unused.ifPresent(file -> file.toFile().delete());
    }
  }

  @Override
  public void drop(String name) {
    Optional<ParquetMarks> marks = marks(name);
    Path file =
        file(
            name,
            ViewFile.read(file(name, ViewFile.ENDING)).isPresent() || marks.isEmpty()
                ? ViewFile.ENDING
                : TABLE_ENDING);
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw AtomicFile.failure(file, e);
    }
    pinsFile(marks).ifPresent(pins -> pins.toFile().delete());
  }

  private Optional<ParquetMarks> marks(String name) {
    return ParquetMarks.read(file(name, TABLE_ENDING), database);
  }

  private Optional<Path> pinsFile(Optional<ParquetMarks> marks) {
    return marks
        .map(ParquetMarks::pinsId)
        .filter(id -> id.matches("[\\da-f-]+"))
        .map(id -> folder.resolve(".tufa").resolve(id + ".answers"));
  }

  private Path file(String name, String ending) {
    check(name);
    return folder.resolve(name + ending);
  }
}
