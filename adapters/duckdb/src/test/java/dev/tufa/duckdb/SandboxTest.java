package dev.tufa.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.planner.rewrite.Sandbox;
import dev.tufa.planner.stage.Exchange;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

final class SandboxTest {
  private static final Tufa TUFA = new Tufa(Tufa.SHOP);

  @AfterAll
  static void close() {
    TUFA.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
      x = 'ab' => true, false
      X IN ('12', 'c') -- a comment => false, true
      NOT (lower(x) LIKE '%a%' OR x ILIKE 'z%') => false, true
      CAST(x AS INTEGER) + 1 => NULL, 13
      x::DECIMAL(5, 1) BETWEEN 1 AND 20 => NULL, true
      SUBSTRING(x FROM POSITION('b' IN x) - 1 FOR 1) => a, 2
      nullif(regexp_extract(x, '\\d+'), '') => NULL, 12
      CASE x WHEN 'ab' THEN TRIM(LEADING 'a' FROM x) ELSE x || '!' END => b, 12!
      split_part(replace(x, 'a', 'a-'), '-', 1) => a, 12
      string_split(regexp_replace(x, '[a1]', '-', 'g'), '-')[2] => b, 2
      EXTRACT(YEAR FROM strptime(x, '%y')) => NULL, 2012
      x SIMILAR TO '[a-z]+' => true, false
      """)
  void evaluatesPureExpressionsAndGivesNullForErrors(String sql, String expected) {
    assertThat(values(sql)).contains(expected);
  }

  static Stream<String> hostile() {
    return Stream.of(
        "",
        "x =",
        "y = x",
        "no_such(x)",
        "x = ?",
        "*",
        "x, x",
        "x) AS a, (x",
        "x) FROM inputs WHERE (true) --",
        "x) FROM inputs UNION SELECT (x",
        "x) FROM inputs; SELECT (x",
        "x IN (SELECT x FROM inputs)",
        "EXISTS (SELECT 1)",
        "read_text('notes.txt') = x",
        "(SELECT 1 FROM read_csv('notes.txt')) = 1",
        "getenv('HOME') = x",
        "max(x)",
        "count(*) > 0",
        "lower(x) OVER ()",
        "x MEANS 'is red'",
        "INFER('it' FROM x)",
        "AI_FILTER(x)",
        "random() < 0.5",
        "x < current_date",
        "x < now()",
        "x::TIMESTAMPTZ IS NULL",
        "repeat(x, 2000000000)",
        "lpad(x, 2000000000, 'a')",
        "len(range(100000000000)) > 0",
        "x LIKE '%a%a%a%a%a%a%a%a%_b'",
        "x LIKE x",
        "regexp_matches(x, x)",
        "replace(x, 'a', x)",
        "lower(x, x, x)",
        "-+".repeat(1_990) + "length(x) = 1",
        "NOT ".repeat(990) + "x = 'a'",
        "1+".repeat(740) + "1 = length(x)",
        "x" + "::TEXT".repeat(200),
        nested("replace(", ", 'a', 'aaaaaaaa')"),
        nested("regexp_replace(", ", '', 'ab', 'g')"),
        nested("nullif(", ", 'a')"),
        nested("string_split(", ", 'a')::VARCHAR"),
        nested("CASE ", " WHEN 'a' THEN 'b' WHEN 'b' THEN 'a' END"),
        "x = '" + "a".repeat(5_000) + "'");
  }

  @ParameterizedTest
  @MethodSource("hostile")
  void refusesAllElse(String sql) {
    assertThat(values(sql)).isEmpty();
  }

  @Test
  void aDeadlineEndsTheFragmentAndNotTheStatement() {
    long rows =
        TUFA.withPlan(
            "SELECT MAX(hash(a.range, b.range)) FROM range(1000000) a, range(1000000) b",
            operators -> operators,
            (plan, execution) -> {
              Exchange exchange = execution.exchange();
              assertThat(exchange.tryStore(plan, Duration.ofSeconds(1))).isEmpty();
              return exchange.count(exchange.table(List.of("a", "b")), 10);
            });
    assertThat(rows).isEqualTo(2);
  }

  private static String nested(String before, String after) {
    return before.repeat(40) + "x" + after.repeat(40);
  }

  private static Optional<String> values(String sql) {
    return TUFA.withPlan(
        "SELECT 1",
        operators -> operators,
        (plan, execution) -> {
          var sandbox = new Sandbox(execution);
          return sandbox
              .compile(sql, 1)
              .flatMap(formula -> sandbox.evaluate(formula, List.of("ab", "12")))
              .map(
                  values ->
                      values.stream()
                          .map(value -> value.orElse("NULL"))
                          .collect(Collectors.joining(", ")));
        });
  }
}
