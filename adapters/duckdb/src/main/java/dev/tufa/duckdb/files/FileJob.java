package dev.tufa.duckdb.files;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.disk.FullDisk;
import dev.tufa.duckdb.Database;
import dev.tufa.duckdb.Found;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.UnsupportedCharsetException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.ZipException;

/**
 * The reading of one file. Each way of reading gives what stands after FROM in the engine's SQL,
 * which holds only while the job is kept: copies are deleted with it.
 */
public final class FileJob {
  private final Path file;
  private final Database database;
  private Path bytes;

  private interface Reader {
    String sql(Options options) throws IOException;
  }

  public FileJob(Path file, Database database) {
    this.file = file;
    this.database = database;
    this.bytes = file;
  }

  /** A job on a copy of a file's earlier lines; empty if those can no longer be had. */
  public static Optional<FileJob> on(Prefix prefix, Database database) {
    var job = new FileJob(prefix.file(), database);
    try {
      job.bytes = job.newFile();
      return prefix.copyTo(job.bytes) ? Optional.of(job) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Changes when the file or its options do. */
  public static Object stateOf(Path file) {
    return List.of(Found.stateOf(file), Found.stateOf(Options.fileOf(file)));
  }

  public String delimited(boolean tabs) {
    return read(List.of(), options -> new DelimitedText(this, options).sql(tabs));
  }

  public String json() {
    return read(List.of(), options -> new JsonText(this, options).sql());
  }

  public String sheet(int index) {
    List<String> sheets = Workbook.sheets(file).stream().map(Workbook.Tab::name).toList();
    return read(sheets, options -> Workbook.sql(this, index, options));
  }

  Path file() {
    return file;
  }

  /** Where a text is read: in the file, or in the copy that stands for it. */
  Path bytes() {
    return bytes;
  }

  Database database() {
    return database;
  }

  Path newFile() throws IOException {
    return database.scratch().newFile(this);
  }

  /** The result of a query, as texts. NULL is the empty one. */
  List<List<String>> rows(String sql) {
    return database.query(
        sql,
        result -> {
          List<List<String>> rows = new ArrayList<>();
          int width = result.getMetaData().getColumnCount();
          while (result.next()) {
            List<String> row = new ArrayList<>();
            for (int i = 1; i <= width; i++) {
              row.add(Objects.toString(result.getString(i), ""));
            }
            rows.add(row);
          }
          return rows;
        });
  }

  static TufaException refusal(String why) {
    return new TufaException(ErrorCode.BAD_SOURCE, why);
  }

  private String read(List<String> sheets, Reader reader) {
    try {
      Options options = Options.of(file, sheets);
      try {
        return reader.sql(options);
      } catch (UncheckedIOException e) {
        throw requireNonNull(e.getCause());
      } catch (CharacterCodingException | UnsupportedCharsetException e) {
        throw refusal(
            "Its encoding is not the one that it seemed or was said to be. "
                + options.advice("encoding", "NAME"));
      }
    } catch (ZipException | EOFException e) {
      throw refusal("It is cut short, or not packed as its name says. Get the file again.");
    } catch (FileNotFoundException e) {
      throw refusal("Check that it is there and that you may read it.");
    } catch (IOException e) {
      throw FullDisk.caused(e)
          ? Scratch.failure(e)
          : new TufaException(ErrorCode.BAD_SOURCE, e.getMessage() + ".", e);
    }
  }
}
