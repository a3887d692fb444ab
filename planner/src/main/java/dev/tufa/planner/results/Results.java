package dev.tufa.planner.results;

import dev.tufa.core.disk.FullDisk;
import dev.tufa.core.store.ResultFiles;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.engine.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One conversation's results, which are the schema {@code results}. */
public record Results(ResultFiles files, String conversation) {
  static final String SCHEMA = "results";
  static final String PREFIX = "result_";

  /** Reads the rows to their end. They may be paid for, so a disk that fails is only a warning. */
  public Kept keep(Rows rows, int previewRows) {
    var reading = new Reading(rows, previewRows);
    if (!rows.columns().stream().allMatch(ResultWriter::canHold)) {
      return reading.notKept(
          "it has a UNION, or BLOB or JSON values inside others. Cast those to VARCHAR.");
    }
    try {
      return files
          .add(conversation, draft -> write(reading, draft))
          .map(
              number ->
                  reading.finish(Optional.of(SCHEMA + "." + PREFIX + number), Optional.empty()))
          .orElseGet(
              () ->
                  reading.notKept(
                      "it takes over %s MB. Ask for fewer rows or columns, or save it with CREATE TABLE."
                          .formatted(files.largest() >> 20)));
    } catch (IOException e) {
      return reading.notKept(
          FullDisk.caused(e)
              ? "the store's disk is full. Free some space."
              : "the store's folder cannot be written. Check its permissions.");
    }
  }

  /** Returns whether all the rows fit. */
  private boolean write(Reading reading, Path draft) throws IOException {
    try (var writer = new ResultWriter(draft, reading.rows.columns())) {
      while (writer.bytes() <= files.largest() && reading.next()) {
        writer.add(reading.row());
      }
      return writer.finish() <= files.largest();
    }
  }

  /** No file is opened until a query names its table. */
  public List<Table> tables(Engine engine) {
    return files.numbers(conversation).stream()
        .<Table>map(
            number -> new ResultTable(PREFIX + number, files.file(conversation, number), engine))
        .toList();
  }

  /** Counts the rows as they pass, and holds on to the first. */
  private static final class Reading {
    private final Rows rows;
    private final int previewRows;
    private final List<List<@Nullable Object>> preview = new ArrayList<>();
    private long count;
    private boolean ended;

    Reading(Rows rows, int previewRows) {
      this.rows = rows;
      this.previewRows = previewRows;
    }

    boolean next() {
      ended = ended || !rows.next();
      if (!ended && count++ < previewRows) {
        preview.add(row());
      }
      return !ended;
    }

    Kept notKept(String why) {
      return finish(
          Optional.empty(), Optional.of("The result was not kept as a table, because " + why));
    }

    Kept finish(Optional<String> table, Optional<String> warning) {
      while (!ended) {
        var unused = next();
      }
      return new Kept(rows.columns(), preview, count, table, warning);
    }

    List<@Nullable Object> row() {
      List<@Nullable Object> values = new ArrayList<>();
      for (int i = 0; i < rows.columns().size(); i++) {
        values.add(rows.get(i));
      }
      return values;
    }
  }
}
