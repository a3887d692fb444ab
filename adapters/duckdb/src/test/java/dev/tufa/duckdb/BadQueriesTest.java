package dev.tufa.duckdb;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Progress;
import dev.tufa.planner.Run;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A bad statement gets one message, which names the cause and the cure. */
class BadQueriesTest {
  private static Tufa tufa;

  @BeforeAll
  static void open() {
    tufa = new Tufa(Tufa.SHOP);
  }

  @AfterAll
  static void close() {
    tufa.close();
  }

  @Test
  void showsThePlaceOfASyntaxError() {
    assertThatThrownBy(() -> tufa.rows("SELECT id\r\n\tFORM notes"))
        .hasMessage(
            """
        Syntax error: did not expect notes. Did you mean FROM for FORM?
        At line 2, column 7:
           FORM notes
                ^^^^^""");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
      SELEC 1                                              # SYNTAX        # Did you mean 'SELECT'?
      SELECT id, FROM notes                                # SYNTAX        # Remove the comma
      SELECT id FROM notes WHERE text MEAN 'red'           # SYNTAX        # Did you mean MEANS
      SELECT id FROM notes WHERE text MEANS 'red           # SYNTAX        # Close this quote
      SELECT id FROM notes WHERE text MEANS ‘red’          # SYNTAX        # Use straight quotes
      SELECT id FROM notes WHERE                           # SYNTAX        # ends too soon
      SELECT 7 // 2                                        # SYNTAX        # divide(a, b)
      SELECT 1 /* and                                      # SYNTAX        # Close this comment
      SELECT * FROM notes ANTI JOIN fruit USING (id)       # SYNTAX        # NOT EXISTS
      SELECT * FROM notes SEMI JOIN fruit USING (id)       # SYNTAX        # WHERE EXISTS
      SELECT text ISNULL FROM notes                        # SYNTAX        # Write IS NULL
      SELECT 1_000                                         # SYNTAX        # plain digits
      SELECT /*+ budget(0) 1                               # SYNTAX        # write hints as
      SELECT ESTIMATE_COUNT(1 = 1)                         # INVALID_QUERY # takes a MEANS
      SELECT ESTIMATE_COUNT(SCORE('a' BY 'b') > 0)         # INVALID_QUERY # takes a MEANS
      SELECT ESTIMATE_COUNT('a' MEANS 'b', 0)              # INVALID_QUERY # from 1 to 100,000
      SELECT ESTIMATE_COUNT(DISTINCT 'a' MEANS 'b')        # INVALID_QUERY # counts rows
      SELECT ESTIMATE_COUNT('a' MEANS 'b') OVER ()         # INVALID_QUERY # Use GROUP BY
      SELECT /*+ exact */ 1                                # SYNTAX        # SQL can change accuracy, budget
      SELECT /*+ mdoe(exact) */ 1                          # BAD_SETTING   # Did you mean 'mode'? SQL can change
      SELECT /*+ mode(slow) */ 1                           # BAD_SETTING   # certified, fast or exact
      SELECT /*+ daily_budget(none) */ 1                   # BAD_SETTING   # SQL cannot change
      SELECT /*+ seed=1 */ (SELECT /*+ seed=2 */ 1)        # BAD_SETTING   # both '1' and '2'
      SELECT (SELECT SUM(notes.id)) FROM notes             # UNSUPPORTED   # outer query's columns alone
      SELECT 1; SELECT 2                                   # SYNTAX        # one statement at a time
      SELECT CLASSIFY(text) FROM notes                     # SYNTAX        # Expected BY or INTO
      SET mode                                             # SYNTAX        # SET name = value
      SELECT * FROM note                                   # INVALID_QUERY # Did you mean 'notes'?
      SELECT txt FROM notes                                # INVALID_QUERY # Did you mean 'text'?
      SELECT n.vaule FROM notes n                          # INVALID_QUERY # Did you mean 'value'?
      SELECT note.id FROM notes                            # INVALID_QUERY # Did you mean 'notes'?
      SELECT id FROM notes WHERE cluster = "a"             # INVALID_QUERY # put it in single quotes
      SELECT id + 1 AS x FROM notes WHERE x > 2            # INVALID_QUERY # repeat its expression
      SELECT id, COUNT(*) FROM notes                       # INVALID_QUERY # Add it to GROUP BY
      SELECT uper(text) FROM notes                         # INVALID_QUERY # Did you mean 'upper'?
      SELECT upper(id) FROM notes                          # INVALID_QUERY # It takes upper(VARCHAR)
      SELECT lag(id) FROM notes                            # INVALID_QUERY # Add OVER
      SELECT * FROM read_csv('notes.csv')                  # INVALID_QUERY # There is no function 'read_csv'
      SELECT current_setting('threads')                    # INVALID_QUERY # There is no function
      SELECT id FROM notes WHERE text MEANS user           # INVALID_QUERY # words in single quotes
      SELECT id FROM notes WHERE text MEANS ' '            # INVALID_QUERY # words in single quotes
      SELECT id = 1 USING 'x' FROM notes                   # INVALID_QUERY # USING goes with MATCHES
      SELECT INFER('x' FROM text AS BLOB) FROM notes       # INVALID_QUERY # Its types are VARCHAR
      SELECT CLASSIFY('a' INTO (SELECT ' '))               # INVALID_QUERY # has no labels
      SELECT CLASSIFY('a' INTO (SELECT name, id FROM fruit)) # INVALID_QUERY # two descriptions for the label 'pear'
      SELECT CLUSTER(text INTO 0) FROM notes               # INVALID_QUERY # from 1 to 500
      SELECT CLASSIFY('a' INTO (SELECT repeat('x', 10001))) # LIMIT_EXCEEDED # at most 10,000 characters
      FORGET RESOLVE(name)                                 # INVALID_QUERY # shares its answers with MATCHES
      SELECT SCORE(text) FROM notes                        # SYNTAX        # Expected BY
      SELECT SUMMARISE(text) FROM notes                    # INVALID_QUERY # Did you mean 'summarize'?
      SELECT SIMILARITY(text) FROM notes                   # INVALID_QUERY # Write SIMILARITY(body,
      SELECT WHY(id > 1) FROM notes                        # INVALID_QUERY # WHY takes one MEANS
      SELECT AI_CLASSIFY(text, []) FROM notes              # INVALID_QUERY # There are no labels
      SELECT AI_FILTER(PROMPT('{1}', text)) FROM notes     # INVALID_QUERY # a place with no value
      SELECT INFER('x' FROM 'y' AS ROW(a INT, A INT))      # INVALID_QUERY # the same name
      SELECT ACQUIRE('planets', 'name TEXT')               # INVALID_QUERY # ACQUIRE gives a table
      SELECT * FROM TABLE(ACQUIRE('planets', 'name'))      # INVALID_QUERY # names and types
      SELECT * FROM TABLE(ACQUIRE('x', 'a INT) + (1'))     # INVALID_QUERY # names and types
      TEACH text MEANS 'red' FROM notes                    # SYNTAX        # AS verdict
      TEACH text NOT MEANS 'red' AS true FROM notes        # INVALID_QUERY # no NOT
      TEACH text MEANS 'red' AS user FROM notes            # INVALID_QUERY # is not true or false
      TEACH text MEANS 'red' AS id > 3 FROM notes          # INVALID_QUERY # 'red apple 3' has two different answers
      FORGET 1                                             # INVALID_QUERY # one semantic call
      SELECT ?                                             # INVALID_QUERY # has 1 parameter
      SELECT text::int FROM notes                          # DATA          # use TRY_CAST
      SET recal = 0.9                                      # BAD_SETTING   # Did you mean 'recall'?
      SET llm = 'openai:dear'                              # BAD_SETTING   # SQL cannot change
      """)
  void namesTheCure(String sql, ErrorCode code, String advice) {
    assertFails(sql, code, advice);
  }

  @Test
  void neverPassesOffHalfAResultAsWhole() {
    assertFails(
        "SELECT (CASE WHEN n = 990000 THEN 'x' ELSE '1' END)::int FROM UNNEST(range(1000000)) AS t(n)",
        ErrorCode.DATA,
        "'x'");
  }

  @Test
  void refusesPastItsLimits() {
    assertFails(
        "SELECT " + "(".repeat(101) + "1" + ")".repeat(101),
        ErrorCode.LIMIT_EXCEEDED,
        "at most 100 deep");
    assertFails("SELECT 1" + " + 1".repeat(300), ErrorCode.LIMIT_EXCEEDED, "at most 250 deep");
    assertFails(
        "SELECT '" + "x".repeat(1_000_000) + "'", ErrorCode.LIMIT_EXCEEDED, "1,000,000 characters");
    assertFails(
        "SELECT CLASSIFY('a' INTO (SELECT n FROM UNNEST(range(1001)) AS t(n)))",
        ErrorCode.LIMIT_EXCEEDED,
        "1,000 labels");
    assertFails(
        "SELECT x MATCHES y FROM range(99999) AS a(x), range(99999) AS b(y)",
        ErrorCode.LIMIT_EXCEEDED,
        "20,000,000 pairs");
  }

  @Test
  void takesWhatToolsWriteWithinThem() {
    assertThat(tufa.rows("SELECT " + "(".repeat(100) + "1" + ")".repeat(100))).containsExactly("1");
    assertThat(tufa.rows("SELECT 1" + " + 1".repeat(240))).containsExactly("241");
    assertThat(
            tufa.rows(
                "SELECT id FROM notes WHERE id = 2"
                    + IntStream.range(10, 2_000)
                        .mapToObj(id -> " OR id = " + id)
                        .collect(joining())))
        .containsExactly("2");
    assertThat(
            tufa.rows(
                "SELECT id FROM notes WHERE id IN (2"
                    + IntStream.range(10, 10_000).mapToObj(id -> ", " + id).collect(joining())
                    + ")"))
        .containsExactly("2");
  }

  @Test
  void stopsACancelledStatement() {
    Run run = tufa.session.newRun(Progress.SILENT);
    run.cancel();

    assertThatThrownBy(() -> run.execute("SELECT * FROM notes", List.of(), 0))
        .isInstanceOfSatisfying(
            TufaException.class, error -> assertThat(error.code()).isEqualTo(ErrorCode.CANCELLED));
  }

  private static void assertFails(String sql, ErrorCode code, String advice) {
    assertThatThrownBy(() -> tufa.rows(sql))
        .hasMessageContaining(advice)
        .isInstanceOfSatisfying(
            TufaException.class, error -> assertThat(error.code()).isEqualTo(code));
  }
}
