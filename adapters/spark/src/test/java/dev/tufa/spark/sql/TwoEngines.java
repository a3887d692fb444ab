package dev.tufa.spark.sql;

import static java.util.stream.Collectors.joining;

import dev.tufa.core.Cancellation;
import dev.tufa.duckdb.DuckDbEngine;
import dev.tufa.duckdb.Source;
import dev.tufa.duckdb.sql.Spelling;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.validate.Analyzer;
import dev.tufa.planner.validate.Parameters;
import dev.tufa.spark.LocalSpark;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.jdk.javaapi.CollectionConverters;

/** The same tables in DuckDB and in Spark, and the rows that each gives for a query. */
final class TwoEngines implements AutoCloseable {
  /** Sums and logarithms may differ in their last digits. Casts to text show all of them. */
  private static final MathContext DIGITS = new MathContext(12);

  private final DuckDbEngine duckDb;
  private final SparkSession spark = LocalSpark.session().newSession();

  /** The types, and the rows with each value as a text. */
  record Result(List<String> types, List<List<String>> rows) {}

  /** Saves each query's rows as a table of its key's name. */
  TwoEngines(Path folder, Map<String, String> tables) throws SQLException {
    spark.conf().set("spark.sql.datetime.java8API.enabled", true);
    spark.conf().set("spark.sql.shuffle.partitions", 2);
    try (var connection = DriverManager.getConnection("jdbc:duckdb:");
        var statement = connection.createStatement()) {
      for (Map.Entry<String, String> table : tables.entrySet()) {
        Path file = folder.resolve(table.getKey() + ".parquet");
        statement.execute("COPY (%s) TO %s".formatted(table.getValue(), Spelling.path(file)));
        spark.read().parquet(file.toString()).createOrReplaceTempView(table.getKey());
      }
    }
    duckDb = DuckDbEngine.open(List.of(new Source(null, folder.toString())));
    SparkSql.settings(duckDb).forEach(spark.conf()::set);
  }

  RelNode plan(String sql) {
    return Analyzer.analyze((Statement.Query) Parser.parse(sql), Parameters.UNKNOWN, duckDb).plan();
  }

  SparkQuery write(RelNode plan) {
    return SparkSql.query(plan, Table::name, stored -> List.of(), duckDb);
  }

  Result onDuckDb(RelNode plan) {
    try (Workspace workspace = duckDb.workspace(new Cancellation());
        Rows rows = workspace.query(plan)) {
      List<List<String>> all = new ArrayList<>();
      while (rows.next()) {
        all.add(
            IntStream.range(0, rows.columns().size()).mapToObj(i -> shown(rows.get(i))).toList());
      }
      return new Result(rows.columns().stream().map(Column::typeName).toList(), all);
    }
  }

  Result onSpark(RelNode plan) {
    SparkQuery query = write(plan);
    return new Result(
        query.types(),
        spark.sql(query.sql()).collectAsList().stream()
            .map(row -> values(row).map(TwoEngines::shown).toList())
            .toList());
  }

  private static Stream<Object> values(Row row) {
    return IntStream.range(0, row.size()).mapToObj(row::get);
  }

  private static String shown(Object value) {
    if (value instanceof Row row) {
      return shown(values(row).toList());
    } else if (value instanceof Map<?, ?> struct) {
      return shown(new ArrayList<>(struct.values()));
    } else if (value instanceof scala.collection.Seq<?> list) {
      return shown(CollectionConverters.asJava(list));
    } else if (value instanceof List<?> list) {
      return list.stream().map(TwoEngines::shown).collect(joining("·", "[", "]"));
    } else if (value instanceof Double number && Double.isFinite(number) && number != 0) {
      return String.valueOf(BigDecimal.valueOf(number).round(DIGITS).doubleValue());
    } else if (value instanceof OffsetDateTime moment) {
      return moment.toInstant().toString();
    } else if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    } else if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    return value == null ? "∅" : value.toString();
  }

  @Override
  public void close() {
    duckDb.close();
  }
}
