package dev.tufa.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The operators that DuckDB has no macro for, from their syntax to their rows. */
class OperatorsInSqlTest {
  private final Tufa tufa = new Tufa(Tufa.SHOP);

  @AfterEach
  void close() {
    tufa.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
      SELECT INFER('x' FROM text AS ROW(Size INT, words TEXT ARRAY)) FROM notes WHERE id IN (3, 4)      # {Size=8, words=[red, pear]};null
      SELECT INFER('x' FROM text AS ROW(Size INT, words TEXT[])).size + 1 FROM notes WHERE id = 3       # 9
      SELECT w FROM notes, UNNEST(INFER('x' FROM text AS VARCHAR ARRAY)) AS t(w) WHERE id = 3           # red;pear
      SELECT cluster, SUMMARIZE(text, 'name the fruit') FROM notes GROUP BY cluster                     # a|apple+pear;b|pear;c|apple+plum;null|null
      SELECT AI_AGG(text, 'x') FILTER (WHERE id = 7), SUMMARIZE(DISTINCT text), COUNT(*) FROM notes     # plum|apple+pear+plum|8
      SELECT SUMMARIZE(text) FROM notes WHERE id > 100                                                  # null
      SELECT id, SUMMARIZE(text) OVER (PARTITION BY cluster) FROM notes WHERE id > 5                    # 6|apple+plum;7|apple+plum;8|apple
      SELECT name, moons + 1 FROM TABLE(ACQUIRE('planets', 'name VARCHAR, moons INTEGER')) AS p         # Mars|3;Venus|null
      SELECT * FROM ACQUIRE('planets', 'name VARCHAR, moons INTEGER') WHERE name MEANS 'Mars'           # Mars|2
      SELECT SIMILARITY(text, 'pear'), AI_SIMILARITY(NULL, text) FROM notes WHERE id IN (3, 4)          # 1.0|null;null|null
      SELECT CLUSTER(text INTO 1) AS c, COUNT(*) FROM notes GROUP BY c                                  # fruit|6;null|2
      SELECT id FROM notes WHERE AI_FILTER(PROMPT('{0} has plum', text))                                # 7
      SELECT n.id FROM notes n JOIN fruit f ON AI_FILTER(PROMPT('{0} has {1}', text, name)) AND f.id = 2 # 2;3
      SELECT AI_CLASSIFY(text, ARRAY['pear', 'plum', 'pear']) FROM notes WHERE id IN (1, 3)             # null;pear
      SELECT AI_COMPLETE(PROMPT('{1}: {0}!', text, '{0}')), AI_COMPLETE('hi') FROM notes WHERE id IN (3, 4) # {0}: RED PEAR!|HI;null|HI
      SELECT WHY(text MEANS 'red'), WHY(INFER('n' FROM text AS INT)) FROM notes WHERE id IN (1, 4)      # LLM: it has the word|LLM: it has the word;null|null
      SELECT WHY(text MATCHES name) FROM notes JOIN fruit f ON text MATCHES name AND f.id = 2           # LLM: it has the word;LLM: it has the word
      SELECT RESOLVE(name) FROM fruit WHERE price > 2                                                   # pear;pear;cherry
      """)
  void givesItsRows(String sql, String expected) {
    assertThat(tufa.rows(sql)).containsExactlyInAnyOrder(expected.split(";", -1));
  }

  @Test
  void getsAllOfARowsFieldsFromOneJudgment() {
    tufa.rows(
        "SELECT n.r.size, n.r.words FROM (SELECT INFER('x' FROM text AS ROW(Size INT, words TEXT[])) AS r FROM notes WHERE id = 3) n");

    assertThat(tufa.llm.asked()).containsExactly("red pear");
  }

  @Test
  void clustersAllTheRowsWhateverIsKeptOfThem() {
    tufa.rows(
        "SELECT * FROM (SELECT id, CASE WHEN id = 3 THEN CLUSTER(text INTO 1) END FROM notes) WHERE id = 3 LIMIT 1");

    assertThat(tufa.llm.asked())
        .singleElement()
        .asString()
        .contains("red pear", "green pear", "apple");
  }

  @Test
  void neverCallsARowUnmatchedBecauseTheModelFailed() {
    tufa.set("max_failures = 1");
    String texts = "(VALUES ('a pear'), ('unanswerable')) AS v(t)";

    assertThat(tufa.rows("SELECT t FROM " + texts + " JOIN fruit ON t MATCHES name AND id = 2"))
        .containsExactly("a pear");
    assertThat(
            tufa.rows(
                "SELECT t FROM "
                    + texts
                    + " WHERE EXISTS (SELECT 1 FROM fruit WHERE t MATCHES name)"))
        .containsExactly("a pear");
    assertThat(
            List.of(
                "SELECT t FROM %s WHERE NOT EXISTS (SELECT 1 FROM fruit WHERE t MATCHES name)",
                "SELECT t FROM %s WHERE NOT EXISTS (SELECT 1 FROM fruit WHERE id > 9 OR t MATCHES name)",
                "SELECT t FROM %s LEFT JOIN fruit ON t MATCHES name WHERE id IS NULL",
                "SELECT t FROM fruit RIGHT JOIN %s ON t MATCHES name WHERE id IS NULL",
                "SELECT t FROM %s WHERE NOT EXISTS (SELECT 1 FROM fruit WHERE id > 1 AND t MEANS 'pear')",
                "SELECT t FROM %s LEFT JOIN fruit ON name = CLASSIFY(t INTO 'pear') WHERE id IS NULL",
                "WITH m AS (SELECT t FROM %1$s JOIN fruit ON t MATCHES name LIMIT 99) SELECT t FROM m UNION ALL SELECT t FROM %1$s WHERE t NOT IN (SELECT t FROM m)",
                "SELECT t FROM %1$s EXCEPT SELECT t FROM %1$s JOIN fruit ON t MATCHES name"))
        .allSatisfy(
            sql ->
                assertThatThrownBy(() -> tufa.rows(sql.formatted(texts)))
                    .hasMessageContainingAll("'unanswerable'", "reported as unmatched"));
  }

  @Test
  void refusesAHugeJoinByItsPriceWithoutFormingIt() {
    tufa.set("mode = exact");

    assertThatThrownBy(
            () ->
                tufa.rows(
                    "SELECT 1 FROM range(30000) AS a(x) JOIN range(30000) AS b(y) ON x MATCHES y"))
        .hasMessageContaining("budget");
    assertThat(tufa.llm.asked()).isEmpty();
  }

  @Test
  void putsAPersonsAnswersFirstUntilTheyAreForgotten() {
    String red = "SELECT id FROM notes WHERE text MEANS 'red'";
    assertThat(tufa.rows(red)).containsExactly("1", "3", "6");

    assertThat(
            tufa.rows(
                "TEACH text MEANS ? AS CASE id WHEN 2 THEN 'yes' WHEN 3 THEN 'no' END FROM notes",
                "red"))
        .containsExactly("2");
    assertThat(tufa.rows(red)).containsExactly("1", "2", "6");
    assertThat(tufa.rows("SELECT WHY(text MEANS 'red') FROM notes WHERE id = 2"))
        .singleElement()
        .asString()
        .startsWith("person");
    assertThat(tufa.llm.asked()).hasSize(5);

    assertThat(tufa.rows("FORGET body MEANS 'red'")).containsExactly("7");
    assertThat(tufa.rows(red)).containsExactly("1", "3", "6");
    assertThat(tufa.llm.asked()).hasSize(10);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
      CLASSIFY(text INTO (SELECT name FROM fruit)) # 'Cherry'   # cherry
      INFER('the day' FROM text AS DATE)           # date       # 2025-02-01
      INFER('the words' FROM text AS INT ARRAY)    # [id, 4]    # [3, 4]
      SCORE(text BY 'ripeness')                    # 0.25       # 0.25
      text MATCHES user USING 'was written by'     # 1          # true
      """)
  void learnsAnyKindOfAnswer(String call, String answer, String expected) {
    tufa.rows("TEACH " + call + " AS " + answer + " FROM notes WHERE id = 3");

    assertThat(tufa.rows("SELECT " + call + " FROM notes WHERE id = 3")).containsExactly(expected);
    assertThat(tufa.llm.asked()).isEmpty();
    assertThat(tufa.rows("FORGET " + call)).containsExactly("1");
  }

  @Test
  void takesLabelsFromAnyKindOfQuery() {
    assertThat(
            List.of(
                "SELECT 'plum' UNION SELECT 'pear'",
                "VALUES ('plum'), ('pear')",
                "WITH l AS (SELECT 'pear') SELECT * FROM l",
                "SELECT name FROM fruit ORDER BY id LIMIT 2"))
        .allSatisfy(
            labels ->
                assertThat(tufa.rows("SELECT CLASSIFY('a pear' INTO (" + labels + "))"))
                    .containsExactly("pear"));
  }

  @Test
  void findsTheTopScoreOfEachOuterRow() {
    assertThat(
            tufa.rows(
                "SELECT COUNT(z.s) FROM range(400) r(x), LATERAL (SELECT SCORE(y || ' of ' || x BY 's') s FROM range(3) q(y) ORDER BY s DESC LIMIT 1) z"))
        .containsExactly("400");
  }
}
