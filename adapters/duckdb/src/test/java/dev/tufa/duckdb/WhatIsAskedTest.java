package dev.tufa.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.meter.Progress;
import dev.tufa.planner.Description;
import dev.tufa.planner.Run;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which texts reach the model, since each one costs. */
class WhatIsAskedTest {
  private final Tufa tufa = new Tufa(Tufa.SHOP);

  @AfterEach
  void close() {
    tufa.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
      SELECT id FROM notes WHERE means(text, 'red') AND id IN (1, 4, 5, 6)            # red apple 3
      SELECT id FROM (SELECT * FROM notes WHERE means(text, 'red')) WHERE id = 3      # red pear
      SELECT * FROM (SELECT id, classify(text) FROM notes) WHERE id = 3               # red pear
      SELECT id FROM notes WHERE id <> 2 OR means(text, 'red')                        # green pear 12
      SELECT id = 2 AND means(text, 'red') FROM notes                                 # green pear 12
      SELECT CASE WHEN id <> 3 THEN 0 ELSE infer(text) END FROM notes                 # red pear
      SELECT COALESCE(value, infer(text)) FROM notes                                  # red pear
      SELECT classify(text) FROM notes ORDER BY id DESC LIMIT 1                       # it's a green apple
      SELECT classify(text) FROM notes LIMIT 2                                        # red apple 3;green pear 12
      SELECT n.id FROM notes n JOIN fruit f ON n.id = f.id * 3 AND means(text, 'red') # red pear;red apple 3
      SELECT id, means(text, 'red') FROM notes WHERE means(text, 'red') AND id = 3    # red pear
      SELECT classify(text), COUNT(*) OVER () FROM notes ORDER BY id LIMIT 1          # red apple 3
      SELECT classify(text) FROM notes QUALIFY ROW_NUMBER() OVER (ORDER BY id) = 3    # red pear
      SELECT id FROM (SELECT id, text FROM notes) n WHERE means(text, 'red') AND EXISTS (SELECT 1 FROM fruit WHERE price = n.id * 3 AND id = 4) # red pear
      SELECT 1 FROM notes n JOIN fruit f ON n.id = f.price * 1.0 AND f.id = 2 AND matches(name, text) # pear ~ red pear
      SELECT 1 FROM notes n JOIN fruit f ON n.id - f.price = 5 + 0 * n.id * f.id AND f.id = 2 AND matches(text, name) # it's a green apple ~ pear
      SELECT id FROM fruit WHERE id = 3 AND id IN (SELECT id FROM notes WHERE means(text, 'red')) # red pear
          SELECT * FROM (SELECT id FROM fruit WHERE id NOT IN (SELECT id FROM notes WHERE means(text, 'red'))) WHERE id = 3 # red pear
          SELECT id FROM (SELECT id, user, RANK() OVER (PARTITION BY user ORDER BY id) r FROM notes WHERE means(text, 'red')) WHERE user = 'u1' AND r = 1 # red apple 3;red pear;it's a green apple
          SELECT (SELECT COUNT(*) FROM notes n WHERE n.id = f.id AND means(text, 'red')) FROM fruit f ORDER BY id LIMIT 1 # red apple 3
          SELECT * FROM (SELECT id FROM notes WHERE means(text, 'e') ORDER BY id) LIMIT 1 OFFSET 1 # red apple 3;green pear 12
          SELECT * FROM (SELECT id, year FROM notes WHERE means(text, 'e') ORDER BY year DESC) ORDER BY id LIMIT 1 # red apple 3
          SELECT id FROM notes WHERE means(text, 'red') LIMIT 0                           #
      SELECT * FROM (SELECT classify(text) FROM notes GROUP BY 1) WHERE 1 <> 1        #
      SELECT 1 FROM fruit, (SELECT DISTINCT classify(text) FROM notes) WHERE false    #
      SELECT id FROM (SELECT id, classify(text) FROM notes)                           #
      SELECT * FROM (SELECT * FROM notes WHERE means(text, 'red')) WHERE 1 = 0        #
      SELECT 1 FROM notes n JOIN fruit f ON n.id = f.price AND f.id < 3 AND matches(text, name) # green pear 12 ~ apple;red pear ~ pear
      SELECT 1 FROM notes n LEFT JOIN fruit f ON n.id = f.price AND matches(text, name) WHERE n.id = 3 # red pear ~ pear
      SELECT 1 FROM fruit f WHERE f.id = 2 AND EXISTS (SELECT 1 FROM notes n WHERE n.id = f.price AND matches(text, name)) # red pear ~ pear
      """)
  void asksOnlyAboutTextsThatCanMatter(String sql, String expected) {
    tufa.rows(WordLlm.inTufaSyntax(sql));

    assertThat(tufa.llm.asked())
        .containsExactlyInAnyOrder(expected == null ? new String[0] : expected.split(";", -1));
  }

  @Test
  void filtersEachSideBeforeItAsksAboutPairs() {
    tufa.rows("SELECT 1 FROM notes JOIN fruit ON text MATCHES name WHERE text MEANS 'plum'");

    assertThat(tufa.llm.asked())
        .filteredOn(asked -> asked.contains("~"))
        .hasSize(3)
        .allMatch(pair -> pair.contains("plum"));
  }

  @Test
  void showsSeveralColumnsUnderTheirNames() {
    tufa.rows("SELECT id FROM notes n WHERE (n.User, text, date) MEANS 'red' AND id IN (1, 4)");

    assertThat(tufa.llm.asked())
        .containsExactlyInAnyOrder("user: u1\ntext: red apple 3\ndate: 2025-01-06", "user: u3");
  }

  @Test
  void describesWithoutAsking() {
    Description description =
        tufa.session.describe(
            "SELECT text MEANS ? AS hit, INFER(? FROM text AS DATE), CLASSIFY(text INTO ?, ?) c FROM notes WHERE date > ? LIMIT ?");

    assertThat(description.parameterCount()).isEqualTo(6);
    assertThat(description.columns())
        .extracting(column -> column.name() + " " + column.typeName())
        .containsExactly("hit BOOLEAN", "INFER(? FROM text AS DATE) DATE", "c VARCHAR");
    assertThat(tufa.llm.asked()).isEmpty();
  }

  @Test
  void rejectsWhatTheEngineRejectsBeforeAsking() {
    assertThatThrownBy(() -> tufa.rows("SELECT id > text FROM notes WHERE text MEANS 'red'"))
        .hasMessageContaining("Cannot compare");
    assertThat(tufa.llm.asked()).isEmpty();
  }

  @Test
  void keepsParametersAsValues() {
    String hostile = "'); DROP TABLE notes; -- \0 \\";

    assertThat(
            tufa.rows(
                "SELECT id, ?, ? FROM notes WHERE text MEANS ? AND date > ? LIMIT ?",
                hostile,
                new BigDecimal("1.50"),
                "red",
                LocalDate.of(2025, 1, 6),
                1))
        .containsExactly("3|" + hostile + "|1.50");
  }

  @Test
  void givesNullAndAWarningForATextThatTheModelFailsOn() {
    tufa.set("max_failures = 1");
    Run run = tufa.session.newRun(Progress.SILENT);
    String texts = "(VALUES ('red'), ('unanswerable'), ('blue')) AS v(t)";

    assertThat(
            Tufa.lines(
                run.execute("SELECT t MEANS 'red' FROM " + texts, List.of(), 0).orElseThrow()))
        .containsExactly("true", "null", "false");
    assertThat(run.report().warnings()).singleElement().asString().contains("the model refused");
    assertThat(tufa.rows("SELECT t FROM " + texts + " WHERE t NOT MEANS 'red'"))
        .containsExactly("blue");
  }

  @Test
  void keepsTheTablesOrderAndOneAnswerATextThroughTheCascade(@TempDir Path folder)
      throws IOException {
    var random = new Random(1);
    Files.write(
        folder.resolve("big.csv"),
        Stream.concat(
                Stream.of("id,text"),
                IntStream.range(0, 150_000)
                    .mapToObj(
                        id ->
                            id
                                + ","
                                + (random.nextInt(3) == 0 ? "red" : "blue")
                                + " item "
                                + random.nextInt(2_000)))
            .toList());
    try (var big = new Tufa(folder)) {
      List<String> rows = big.rows("SELECT id, text MEANS 'red' FROM big WHERE text MEANS 'red'");

      assertThat(rows).hasSizeGreaterThan(45_000).allMatch(row -> row.endsWith("|true"));
      assertThat(rows.stream().map(row -> Integer.valueOf(row.replace("|true", ""))).toList())
          .isSorted();
      assertThat(big.llm.asked()).hasSizeLessThan(1_000);
    }
  }

  @Test
  void stopsEarlyInARandomOrder(@TempDir Path folder) throws IOException {
    try (var library = Library.in(folder)) {
      library.set("mode = exact");
      List<String> rows =
          library.rows(
              "SELECT id, text FROM books WHERE text MEANS 'red' AND id > 5 ORDER BY random() LIMIT 10");

      assertThat(rows).hasSize(10).doesNotHaveDuplicates().allMatch(row -> row.contains("red"));
      assertThat(rows)
          .isNotEqualTo(
              library.rows(
                  "SELECT id, text FROM books WHERE text LIKE '%red%' AND id > 5 LIMIT 10"));
      assertThat(library.llm.asked()).hasSizeLessThan(1_000);
    }
  }
}
