package dev.tufa.duckdb.saving;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import com.google.common.collect.Iterables;
import dev.tufa.core.Names;
import dev.tufa.core.meter.Figures;
import dev.tufa.duckdb.DuckDbWorkspace;
import dev.tufa.duckdb.sql.Spelling;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Output;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Has DuckDB write a result to a file. */
final class RowWriter {
  /** What a spreadsheet would run: a text that starts as a formula does, and is no number. */
  private static final String IS_FORMULA =
      "(regexp_matches(%1$s, '(?s)^\\s*[-+=@].') AND NOT regexp_matches(%1$s, '^[-+][\\d., ]*$'))";

  /** Parquet's intervals are months, days and milliseconds, each in 32 bits with no sign. */
  private static final String IS_ODD_INTERVAL =
      "least(year(%1$s), month(%1$s), day(%1$s), hour(%1$s), minute(%1$s), microsecond(%1$s)) < 0 OR microsecond(%1$s) %% 1000 <> 0 OR hour(%1$s) > 1192";

  private final DuckDbWorkspace workspace;
  private final List<Column> columns;
  private final String table;

  RowWriter(Output rows) {
    this.workspace = (DuckDbWorkspace) rows.workspace();
    this.columns = rows.columns();
    this.table = workspace.store(rows.plan());
  }

  long parquet(Path file, BooleanSupplier mayReplace, List<String> options) {

    return write(
        file,
        mayReplace,
        Joiner.on(", ").join(Iterables.concat(List.of("FORMAT parquet"), options)),
        RowWriter::forParquet,
        name -> name);
  }

  /** DuckDB would round what Parquet has no type for, and say nothing. */
  private static String forParquet(Column column, String value) {
    if (column.typeName().equals("INTERVAL")) {
      String advice =
          "Parquet holds no interval that is negative, finer than a millisecond or of over 1,192 hours, as one in '%s' is. Save its seconds: epoch(...)."
              .formatted(column.name());
      return "CASE WHEN %s THEN error(%s) ELSE %s END"
          .formatted(IS_ODD_INTERVAL.formatted(value), Spelling.string(advice), value);
    }
    return "CAST(%s AS %s)"
        .formatted(
            value, column.typeName().replaceAll("\\bU?HUGEINT(?=[,)\\[]|$)", "DECIMAL(38,0)"));
  }

  long json(Path file, BooleanSupplier mayReplace, boolean array) {
    return write(
        file, mayReplace, "FORMAT json, ARRAY " + array, (column, value) -> value, name -> name);
  }

  /** Unless it is raw, a text that looks like a formula gets an apostrophe. */
  long delimited(
      Path file,
      BooleanSupplier mayReplace,
      String delimiter,
      boolean raw,
      Consumer<String> warnings) {
    String options = "FORMAT csv, HEADER, DELIMITER " + Spelling.string(delimiter);
    if (raw) {
      return write(file, mayReplace, options, (column, value) -> value, name -> name);
    }
    String formulas =
        IntStream.range(0, columns.size())
            .filter(i -> isText(columns.get(i)))
            .mapToObj(i -> " + count(*) FILTER (" + IS_FORMULA.formatted("c" + i) + ")")
            .collect(joining());
    long guarded = workspace.number("SELECT 0 * count(*)" + formulas + " FROM " + table);
    if (guarded > 0) {
      warnings.accept(
          "An apostrophe was put before %s that a spreadsheet would run as a formula. The option (RAW) leaves texts as they are."
              .formatted(Figures.count(guarded, "text")));
    }
    return write(
        file,
        mayReplace,
        options,
        (column, value) ->
            isText(column)
                ? "if(%s, '''' || %2$s, %2$s)".formatted(IS_FORMULA.formatted(value), value)
                : value,
        name -> name.replaceFirst("(?s)^(?=\\s*[-+=@].)", "'"));
  }

  private static boolean isText(Column column) {
    return column.typeName().equals("VARCHAR");
  }

  private long write(
      Path file,
      BooleanSupplier mayReplace,
      String options,
      BiFunction<Column, String, String> value,
      UnaryOperator<String> name) {
    String values =
        IntStream.range(0, columns.size())
            .mapToObj(
                i ->
                    value.apply(columns.get(i), "c" + i)
                        + " AS "
                        + Names.quoted(name.apply(columns.get(i).name())))
            .collect(joining(", "));
    long count = workspace.number("SELECT count(*) FROM " + table);
    AtomicFile.write(
        file,
        mayReplace,
        draft ->
            workspace.execute(
                "COPY (SELECT %s FROM %s) TO %s (%s)"
                    .formatted(values, table, Spelling.string(draft.toString()), options)));
    return count;
  }
}
