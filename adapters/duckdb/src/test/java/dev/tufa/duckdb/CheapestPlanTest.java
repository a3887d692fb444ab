package dev.tufa.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.meter.Progress;
import dev.tufa.planner.engine.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However a query is written, it asks about few texts and gives the rows that asking all would. */
@Tag("slow")
class CheapestPlanTest {
  private static final String RARE = "SELECT id FROM books WHERE text MEANS 'rare'";

  @TempDir private Path folder;
  private Tufa tufa;

  @BeforeEach
  void open() throws IOException {
    tufa = Library.in(folder);
  }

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
      45   # SELECT id FROM books WHERE means(text, 'red') LIMIT 10
      45   # SELECT id FROM books WHERE means(text, 'red') ORDER BY shelf DESC, -id LIMIT 5 OFFSET 5
      45   # SELECT id FROM (SELECT * FROM (SELECT id, shelf FROM books WHERE means(text, 'red')) ORDER BY id DESC) LIMIT 10
      120  # SELECT id FROM books WHERE means(text, 'red') AND infer(text) % 2 = 0 LIMIT 10
      45   # SELECT id, name FROM shelves JOIN (SELECT * FROM books WHERE means(text, 'red')) USING (shelf) ORDER BY id LIMIT 10
      45   # SELECT id, name FROM (SELECT * FROM books WHERE means(text, 'red')) LEFT JOIN shelves USING (shelf) ORDER BY id LIMIT 10
      10   # SELECT id, n, name FROM (SELECT id, shelf, infer(text) n FROM books) JOIN shelves USING (shelf) ORDER BY id LIMIT 10
      90   # SELECT id FROM books WHERE means(text, 'red') UNION ALL SELECT id FROM books WHERE means(text, 'new') ORDER BY 1 LIMIT 10
      120  # SELECT id FROM (SELECT * FROM books WHERE means(text, 'red')) JOIN (SELECT shelf FROM shelves ORDER BY name LIMIT 2) USING (shelf) ORDER BY 1
      300  # SELECT id FROM (SELECT * FROM books WHERE means(text, 'red')) JOIN (SELECT shelf FROM shelves QUALIFY ROW_NUMBER() OVER (PARTITION BY room ORDER BY name) = 1) USING (shelf) ORDER BY 1
      10   # SELECT EXISTS (SELECT 1 FROM books WHERE means(text, 'red'))
      60   # SELECT shelf FROM shelves s WHERE room = 1 AND EXISTS (SELECT 1 FROM books b WHERE b.shelf = s.shelf AND means(b.text, 'red')) ORDER BY 1
      1100 # SELECT shelf FROM shelves s WHERE NOT EXISTS (SELECT 1 FROM books b WHERE b.shelf = s.shelf AND means(b.text, 'old')) ORDER BY 1
      60   # SELECT id FROM (SELECT * FROM books WHERE means(text, 'red')) b JOIN shelves s ON b.shelf = s.shelf + 49 ORDER BY 1
      60   # SELECT s.name, b.n FROM shelves s LEFT JOIN (SELECT shelf, SUM(infer(text)) n FROM books GROUP BY 1) b USING (shelf) WHERE s.shelf = 7
      60   # SELECT * FROM (SELECT shelf, COUNT(*) FROM books WHERE means(text, 'red') GROUP BY 1) WHERE shelf = 3
      20   # SELECT * FROM (SELECT id, infer(text) FROM books UNION ALL SELECT shelf, infer(name) FROM shelves) WHERE id < 10 ORDER BY 1
      400  # SELECT COUNT(*) FROM (SELECT * FROM books WHERE means(text, 'red')) JOIN (SELECT * FROM shelves WHERE means(name, 'oak')) USING (shelf)
      3450 # SELECT id FROM books WHERE infer(text) > 100 AND means(text, 'old') ORDER BY 1
      3450 # SELECT id FROM books WHERE means(text, 'book') AND infer(text) < 300 ORDER BY 1
      3450 # SELECT id, n FROM (SELECT id, infer(text) n, means(text, 'old') AS aged FROM books) WHERE aged ORDER BY 1
      """)
  void asksAboutFewTexts(int most, String sql) {
    try (var oracle = new Oracle(folder)) {
      oracle.assertSameRowsAndTypes(sql);
      assertThat(oracle.asked().size()).isBetween(1, most);
    }
  }

  @Test
  void joinsThreeTablesWithoutTheirCrossProduct() {
    tufa.set("mode = exact");

    assertThat(
            tufa.rows(
                "SELECT COUNT(*) FROM books a, (VALUES ('red'), ('old')) AS v(word), shelves s, books b WHERE a.text MATCHES word AND b.shelf = s.shelf AND s.shelf = 3 AND a.id = b.id"))
        .hasSize(1);
    assertThat(tufa.llm.asked().size()).isEqualTo(2 * Library.BOOKS / 50);
  }

  @Test
  void stopsAJoinAtItsLimit() {
    tufa.set("mode = exact");

    assertThat(
            tufa.rows(
                "SELECT id FROM books JOIN (VALUES ('red'), ('old')) AS v(word) ON text MATCHES word LIMIT 5"))
        .hasSize(5);
    assertThat(tufa.llm.asked().size()).isLessThan(60);
  }

  @Test
  void takesMaxRowsForALimit() {
    Rows rows =
        tufa.session
            .newRun(Progress.SILENT)
            .execute(
                "SELECT id, INFER('n' FROM text) FROM books WHERE text MEANS 'red' ORDER BY id DESC",
                List.of(),
                3)
            .orElseThrow();

    assertThat(Tufa.lines(rows)).hasSize(3);
    assertThat(tufa.llm.asked().size()).isLessThan(25);
  }

  @Test
  void confirmsWhatTheCascadeFindsForALimit() {
    tufa.set("mode = fast");

    List<String> ids = tufa.rows("SELECT id FROM books WHERE text MEANS 'old' LIMIT 200");

    assertThat(tufa.llm.asked().size()).isLessThan(1_000);
    assertThat(ids)
        .hasSize(200)
        .allMatch(
            id ->
                tufa.llm.asked().stream()
                    .anyMatch(text -> text.startsWith(id + " ") && text.contains("old")));
    assertThat(ids.stream().map(Integer::valueOf).toList()).isSorted();
  }

  @Test
  void staysAWalkWhereNoCascadeCouldTakeOver() {
    assertThat(tufa.rows("SELECT id FROM books WHERE INFER('n' FROM text AS INT) > 5 LIMIT 1500"))
        .hasSize(1_500);
    assertThat(tufa.llm.asked().size()).isLessThan(1_550);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT shelf, (SELECT id FROM books WHERE means(text, 'old') ORDER BY abs(id - s.shelf), id LIMIT 1) FROM shelves s",
        "WITH c AS (SELECT shelf FROM shelves ORDER BY 1 LIMIT 3) SELECT id FROM books WHERE means(text, 'old') ORDER BY shelf IN (SELECT * FROM c), id LIMIT 2"
      })
  void sortsByAKeyThatAWalkCannotKnow(String sql) {
    try (var oracle = new Oracle(folder)) {
      oracle.assertSameRowsAndTypes(sql);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT COUNT(n) FILTER (WHERE chosen) FROM (SELECT id IN (DRAW 20) AS chosen, infer(text) n FROM books) WHERE chosen",
        "SELECT COUNT(DISTINCT n) FROM (SELECT id, infer(text) n FROM books UNION ALL SELECT id, id FROM books) WHERE id IN (DRAW 20)",
        "WITH c AS (DRAW 1500) SELECT COUNT(*) FILTER (WHERE id IN (SELECT * FROM c)) FROM (SELECT id FROM books WHERE means(text, 'none') OR id IN (SELECT * FROM c) LIMIT 20)",
        "SELECT COUNT(n) FILTER (WHERE a <> b) FROM (SELECT random() a, random() b, infer(text) n FROM books ORDER BY a LIMIT 20)"
      })
  void drawsOnceForEachUseOfRandom(String sql) {
    String query = sql.replace("DRAW", "SELECT id FROM books ORDER BY random() LIMIT");
    assertThat(tufa.rows(WordLlm.inTufaSyntax(query))).containsExactly("20");
  }

  @Test
  void givesAllTheRowsOfALimitThatCannotBeMet() {
    assertThat(tufa.rows(RARE + " LIMIT 10"))
        .containsExactly("499", "999", "1499", "1999", "2499", "2999");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM books WHERE text MEANS 'old' LIMIT 200",
        "SELECT id FROM books WHERE text MEANS 'red' AND CLASSIFY(text INTO 'old', 'new') = 'old' AND INFER('n' FROM text AS INT) > 9",
        "SELECT id FROM (SELECT * FROM books WHERE text MEANS 'red') JOIN (SELECT id FROM books WHERE text MEANS 'old') USING (id) ORDER BY 1"
      })
  void aRerunIsFreeAndTheSame(String sql) {
    List<String> first = tufa.rows(sql);
    int asked = tufa.llm.asked().size();

    assertThat(tufa.rows(sql)).isNotEmpty().isEqualTo(first);
    assertThat(tufa.llm.asked().size()).isEqualTo(asked);
    tufa.set("budget = 0");
    assertThat(tufa.rows(sql)).isEqualTo(first);
    tufa.set("budget = 10");
    assertThat(tufa.rows(sql)).isEqualTo(first);
  }

  @Test
  void aRerunOfAJoinOfTwoSemanticSidesFitsAnyBudget() {
    String sql =
        "SELECT id FROM (SELECT id FROM books WHERE text MEANS 'old') JOIN (SELECT id FROM books WHERE text MEANS 'red') USING (id) ORDER BY 1";
    tufa.set("mode = exact");
    List<String> first = tufa.rows(sql);
    tufa.set("budget = 10");

    assertThat(tufa.rows(sql)).isNotEmpty().isEqualTo(first);
  }

  @Test
  void aProbeRunsNoPilot() {
    assertThat(
            tufa.rows(
                "SELECT * FROM (" + RARE + " AND INFER('n' FROM text AS INT) > 9) WHERE 1 = 0"))
        .isEmpty();
    assertThat(tufa.rows(RARE + " AND INFER('n' FROM text AS INT) > 9 LIMIT 0")).isEmpty();
    assertThat(tufa.llm.asked()).isEmpty();
  }

  @Test
  void stopsAfterThePilotIfALaterStepWillNotFitTheBudget() {
    String sql = "SELECT AI_COMPLETE(text) FROM books WHERE text MEANS 'red'";
    tufa.set("mode = exact");
    tufa.set("budget = 150000");

    assertThatThrownBy(() -> tufa.rows(sql))
        .hasMessageContainingAll("needs about", "budget is 150,000 tokens");
    assertThat(tufa.llm.asked().size()).isBetween(1, 200);

    tufa.set("budget = none");
    int rows = tufa.rows(sql).size();
    assertThat(tufa.llm.asked().size()).isEqualTo(Library.BOOKS + rows);
  }

  @Test
  void doesNotRefuseWhatAnotherSideOfAJoinWillMakeCheap() {
    tufa.set("mode = exact");
    tufa.set("budget = 20000");

    assertThat(
            tufa.rows(
                "SELECT id FROM (SELECT * FROM books WHERE text MEANS 'red') JOIN (SELECT * FROM shelves WHERE name MEANS 'oak') USING (shelf)"))
        .isNotEmpty();
  }
}
