package dev.tufa.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.tufa.planner.adaptive.Conductor;
import dev.tufa.planner.explain.Quote;
import dev.tufa.planner.stage.Exchange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A stage shares the forecast's scan, and still gives the rows of one state of its source. */
class StagesTest {
  private static final String APPLES = " FROM notes WHERE body MEANS 'apple'";

  @TempDir Path folder;

  @Test
  void textsThatChangeUnnoticedAfterTheForecastAreFoundAnew() {
    write("1,an apple", "2,one pear", "3,");

    assertThat(firstColumn("SELECT id" + APPLES, () -> write("1,one pear", "2,my apple", "3,")))
        .containsExactly("2");
  }

  @Test
  void textsThatOnlyChangePlacesKeepTheirAnswers() {
    write("1,an apple", "2,a pear", "3,");

    assertThat(firstColumn("SELECT id" + APPLES, () -> write("1,", "2,a pear", "3,an apple")))
        .containsExactly("3");
  }

  @Test
  void textsThatShareAHashKeepTheirOwnAnswers() {
    // The engine hashes eight bytes at a time, so a change in the last of them is easily undone.
    String search =
        """
        WITH texts AS (
          SELECT 'an appl' || chr(CAST(a.range AS INT)) || ' or two' || chr(CAST(b.range AS INT))
            || ' if ripe' || chr(CAST(c.range AS INT)) AS body
          FROM range(97, 123) a, range(97, 123) b, range(97, 123) c)
        SELECT x.body, y.body FROM texts x JOIN texts y ON hash(x.body) = hash(y.body)
        WHERE x.body LIKE '%apple%' AND y.body NOT LIKE '%apple%' ORDER BY 1, 2 LIMIT 1
        """;
    write("1,nothing");
    List<String> twins;
    try (var tufa = new Tufa(folder)) {
      twins = Splitter.on('|').splitToList(Iterables.getOnlyElement(tufa.rows(search)));
    }
    write("1," + twins.get(1), "2," + twins.get(0), "3," + twins.get(1));

    assertThat(firstColumn("SELECT id" + APPLES, () -> {})).containsExactly("2");
  }

  @Test
  void aCountNeedsNoScanAfterThatOfTheForecast() {
    write("1,an apple", "2,a pear", "3,", "4,an apple");

    assertThat(firstColumn("SELECT COUNT(*)" + APPLES, this::write)).containsExactly("2");
  }

  @Test
  void aCountOfGroupsKeepsTheRowsThatHaveNoText() {
    write("1,an apple", "2,a pear", "3,", "4,an apple", "5, ", "6,\u00a0");

    try (var tufa = new Tufa(folder)) {
      assertThat(tufa.rows("SELECT body MEANS 'apple', COUNT(*) FROM notes GROUP BY 1"))
          .containsExactlyInAnyOrder("true|2", "false|1", "null|3");
    }
  }

  @Test
  void rowsKeepTheirOrderThoughManyThreadsJoinThem() {
    int rows = 300_000;
    write(
        IntStream.range(0, rows)
            .mapToObj(id -> id + (id % 7 == 0 ? ",apple " : ",pear ") + id % 400)
            .toArray(String[]::new));

    try (var tufa = new Tufa(folder)) {
      tufa.set("mode = 'exact'");

      assertThat(tufa.rows("SELECT id" + APPLES))
          .isEqualTo(
              IntStream.iterate(0, id -> id < rows, id -> id + 7)
                  .mapToObj(Integer::toString)
                  .toList());
    }
  }

  private List<String> firstColumn(String sql, Runnable afterForecast) {
    try (var tufa = new Tufa(folder)) {
      return tufa.withPlan(
          sql,
          operators -> operators,
          (plan, execution) -> {
            var affordable = Quote.affordable(plan, execution);
            afterForecast.run();
            Exchange exchange = execution.exchange();
            return exchange.texts(exchange.store(new Conductor(execution).run(affordable))).stream()
                .map(Optional::orElseThrow)
                .toList();
          });
    }
  }

  /** Always with the same time, so that only a change in size shows without reading the file. */
  private void write(String... lines) {
    try {
      Path file = folder.resolve("notes.csv");
      Files.write(file, Stream.concat(Stream.of("id,body"), Stream.of(lines)).toList());
      Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
