package dev.tufa.duckdb.saving;

import static java.util.stream.Collectors.joining;

import dev.tufa.core.TufaException;
import dev.tufa.duckdb.Database;
import dev.tufa.duckdb.sql.Spelling;
import dev.tufa.planner.engine.Definition;
import dev.tufa.planner.engine.Table;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What Tufa notes in a Parquet file's own metadata, so that it changes along with the rows. */
public record ParquetMarks(Definition definition, String pinsId) {
  /** Empty unless Tufa made the file. */
  public static Optional<ParquetMarks> read(Path file, Database database) {
    Map<String, String> marks = new HashMap<>();
    try {
      database.query(
          "SELECT decode(key), decode(value) FROM parquet_kv_metadata(%s) WHERE starts_with(key::VARCHAR, 'tufa_')"
              .formatted(Spelling.path(file)),
          rows -> {
            while (rows.next()) {
              marks.put(rows.getString(1), rows.getString(2));
            }
            return marks;
          });
    } catch (TufaException unreadable) {
      return Optional.empty();
    }
    if (!marks.containsKey("tufa_format")) {
      return Optional.empty();
    }
    Definition.checkFormat(marks.get("tufa_format"), file);
    String sql = marks.getOrDefault("tufa_sql", "");
    var definition =
        new Definition(
            sql.isEmpty() ? Table.Kind.TABLE : Table.Kind.MATERIALIZED_VIEW,
            sql,
            Optional.ofNullable(marks.get("tufa_schema")));
    return Optional.of(new ParquetMarks(definition, marks.getOrDefault("tufa_answers", "")));
  }

  /** As an option of DuckDB's COPY. */
  String option() {
    Map<String, String> marks =
        new TreeMap<>(
            Map.of(
                "format",
                Integer.toString(Definition.FORMAT),
                "sql",
                definition.sql(),
                "answers",
                pinsId));
    definition.schema().ifPresent(schema -> marks.put("schema", schema));
    return marks.entrySet().stream()
        .map(mark -> "tufa_" + mark.getKey() + ": " + Spelling.string(mark.getValue()))
        .collect(joining(", ", "KV_METADATA {", "}"));
  }
}
