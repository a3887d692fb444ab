package dev.tufa.spark.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import dev.tufa.core.TufaException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Holds each line of {@code spellings.txt} to DuckDB's types and values. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SpellingsTest {
  private static final int EXPRESSIONS_AT_ONCE = 12;

  private final List<Map.Entry<String, String>> lines = new ArrayList<>();
  private TwoEngines engines;

  @BeforeAll
  void open(@TempDir Path folder) throws IOException, SQLException {
    Map<String, String> tables = new HashMap<>();
    String text = Resources.toString(Resources.getResource(getClass(), "spellings.txt"), UTF_8);
    for (String line :
        text.replace("\n  ", " ").lines().filter(each -> each.matches("[^#].*")).toList()) {
      String[] parts = line.split(": ", 2);
      if (parts[0].startsWith("table ")) {
        tables.put(
            parts[0].substring("table ".length()),
            "SELECT row_number() OVER () AS id, * FROM " + parts[1]);
      } else {
        lines.add(Map.entry(parts[0], parts[1]));
      }
    }
    engines = new TwoEngines(folder, tables);
  }

  @AfterAll
  void close() {
    engines.close();
  }

  @TestFactory
  Stream<DynamicTest> expressionsGiveTheSameValues() {
    return lines.stream()
        .filter(line -> line.getKey().startsWith("over "))
        .flatMap(
            line ->
                Lists.partition(Splitter.on("; ").splitToList(line.getValue()), EXPRESSIONS_AT_ONCE)
                    .stream()
                    .map(
                        some ->
                            dynamicTest(
                                some.get(0),
                                () ->
                                    assertThat(
                                            differences(
                                                line.getKey().substring("over ".length()), some))
                                        .isEmpty())));
  }

  @TestFactory
  Stream<DynamicTest> queriesGiveTheSameRows() {
    return each(
        "query",
        sql -> {
          RelNode plan = engines.plan(sql);
          TwoEngines.Result expected = engines.onDuckDb(plan);
          TwoEngines.Result actual = engines.onSpark(plan);
          assertThat(actual.types()).isEqualTo(expected.types());
          assertThat(actual.rows()).isEqualTo(expected.rows());
        });
  }

  @TestFactory
  Stream<DynamicTest> whatFailsInDuckDbFails() {
    return each(
        "fails",
        sql -> {
          RelNode plan = engines.plan(sql);
          assertThatThrownBy(() -> engines.onDuckDb(plan)).isInstanceOf(TufaException.class);
          assertThatThrownBy(() -> engines.onSpark(plan))
              .isInstanceOf(SparkThrowable.class)
              .isNotInstanceOf(AnalysisException.class);
        });
  }

  @TestFactory
  Stream<DynamicTest> theRestIsRefusedWithTheCure() {
    return each(
        "refused",
        sql -> {
          RelNode plan = engines.plan(sql);
          assertThat(engines.onDuckDb(plan).rows()).isNotEmpty();
          assertThatThrownBy(() -> engines.onSpark(plan))
              .hasMessageContainingAll(SparkSql.REFUSED, "engine=duckdb");
        });
  }

  private Stream<DynamicTest> each(String kind, Consumer<String> check) {
    return lines.stream()
        .filter(line -> line.getKey().equals(kind))
        .map(line -> dynamicTest(line.getValue(), () -> check.accept(line.getValue())));
  }

  /**
   * Each expression's first values that differ. A query that fails is halved, to name the cause.
   */
  private List<String> differences(String rows, List<String> expressions) {
    TwoEngines.Result expected;
    TwoEngines.Result actual;
    try {
      RelNode plan =
          engines.plan(
              "SELECT %s FROM %s ORDER BY id".formatted(String.join(", ", expressions), rows));
      expected = engines.onDuckDb(plan);
      actual = engines.onSpark(plan);
    } catch (Exception e) {
      return expressions.size() == 1
          ? List.of(expressions.get(0) + " fails: " + e)
          : Lists.partition(expressions, (expressions.size() + 1) / 2).stream()
              .flatMap(half -> differences(rows, half).stream())
              .toList();
    }
    assertThat(actual.rows()).isNotEmpty().hasSameSizeAs(expected.rows());
    List<String> found = new ArrayList<>();
    for (int i = 0; i < expressions.size(); i++) {
      int column = i;
      BiFunction<TwoEngines.Result, Integer, String> cell =
          (result, row) ->
              row == 0 ? result.types().get(column) : result.rows().get(row - 1).get(column);
      IntStream.rangeClosed(0, expected.rows().size())
          .filter(row -> !cell.apply(expected, row).equals(cell.apply(actual, row)))
          .limit(4)
          .forEach(
              row ->
                  found.add(
                      "%s in row %d: <%s>, not <%s>"
                          .formatted(
                              expressions.get(column),
                              row,
                              cell.apply(actual, row),
                              cell.apply(expected, row))));
    }
    return found;
  }
}
