package dev.tufa.duckdb.saving;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.Database;
import dev.tufa.duckdb.files.ParquetFolder;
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
import java.util.stream.Stream;

/**
 * A schema's folders as a database. A materialized view's answers lie in a hidden subfolder beside
 * it.
 */
public record FolderShelf(List<Path> folders, Database database) implements Shelf {
  private static final String TABLE_ENDING = ".parquet";

  /** What every system takes as a file's name, and does not hide. */
  private static final Pattern NAME = Pattern.compile("(?!\\.|~\\$)[^\\p{C}/\\\\:*?\"<>|]{1,80}");

  @Override
  public void check(String name) {
    Path folder = folder(name);
    // Tufa's own tables may happen to be named as parts are.
    if (ParquetFolder.of(folder)
        .flatMap(parts -> ParquetMarks.read(parts.parts().get(0), database))
        .isEmpty()) {
      ParquetFolder.refuseAdding(folder);
    }
  }

  /** The one that has the name, or else the first. */
  private Path folder(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new TufaException(
          ErrorCode.INVALID_QUERY,
          "A saved name becomes a file's. It may have up to 80 characters, no dot or ~$ first, and none of / \\ : * ? \" < > |.");
    }
    return folders.stream()
        .filter(
            folder ->
                Stream.of(TABLE_ENDING, ViewFile.ENDING)
                    .anyMatch(ending -> Files.exists(folder.resolve(name + ending))))
        .findFirst()
        .orElse(folders.get(0));
  }

  @Override
  public Optional<Definition> definition(String name) {
    return ViewFile.read(file(name, ViewFile.ENDING))
        .or(() -> marks(name).map(ParquetMarks::definition));
  }

  @Override
  public Optional<byte[]> pins(String name) {
    try {
      Optional<Path> file = pinsFile(name, marks(name));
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
    Optional<Path> own = pinsFile(name, Optional.of(marks));
    Optional<Path> unused = own;
    try {
      own.ifPresent(file -> AtomicFile.write(file, () -> false, draft -> Files.write(draft, pins)));
      Optional<Path> replaced = pinsFile(name, marks(name));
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
    Path view = file(name, ViewFile.ENDING);
    Optional<ParquetMarks> marks = ViewFile.read(view).isPresent() ? Optional.empty() : marks(name);
    Optional<Path> pins = pinsFile(name, marks);
    Path file = marks.isPresent() ? file(name, TABLE_ENDING) : view;
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw AtomicFile.failure(file, e);
    }
    pins.ifPresent(answers -> answers.toFile().delete());
  }

  private Optional<ParquetMarks> marks(String name) {
    return ParquetMarks.read(file(name, TABLE_ENDING), database);
  }

  private Optional<Path> pinsFile(String name, Optional<ParquetMarks> marks) {
    return marks
        .map(ParquetMarks::pinsId)
        .filter(id -> id.matches("[\\da-f-]+"))
        .map(id -> folder(name).resolve(".tufa").resolve(id + ".answers"));
  }

  private Path file(String name, String ending) {
    return folder(name).resolve(name + ending);
  }
}
