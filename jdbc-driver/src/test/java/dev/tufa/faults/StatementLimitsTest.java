package dev.tufa.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.ScriptedLlm;
import dev.tufa.Tufa;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each kind of nesting and chain runs inside its limit, and is refused by name past it. Those that
 * take long at their limit, such as many semantic calls, run at a smaller size.
 */
@Tag("slow")
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StatementLimitsTest {
  private static final String BRACKETS = "nest at most 100 deep";
  private static final String CHAIN = "chain at most 250 deep";
  private static final String BRANCHES = "2,500 of AND, OR and WHEN";
  private static final String SUBQUERIES = "nest at most 12 deep";
  private static final String SELECTS = "500 SELECTs";
  private static final String TERMS = "100,000 terms";
  private static final String CALLS = "100 semantic calls";

  @TempDir static Path data;
  private static Tufa tufa;

  /** A statement of any size, with a size that runs and one that is refused in these words. */
  record Shape(String name, int inside, int past, String refusal, IntFunction<String> sql) {
    @Override
    public String toString() {
      return name;
    }
  }

  @BeforeAll
  static void open() throws IOException, SQLException {
    Files.writeString(data.resolve("t.csv"), "id,body\n1,a\n2,b\n");
    var llm = new ScriptedLlm().means("x", text -> text.contains("a")).infer("x", text -> text);
    tufa = Tufa.builder().source(data).llm(llm).build();
  }

  @AfterAll
  static void close() {
    tufa.close();
  }

  static List<Shape> shapes() {
    return List.of(
        value("parentheses", 100, 101, BRACKETS, n -> nest(n, "(", "id", ")")),
        value("calls", 100, 101, BRACKETS, n -> nest(n, "abs(", "id", ")")),
        value("CASE", 100, 101, BRACKETS, n -> nest(n, "CASE WHEN id = 1 THEN ", "1", " END")),
        value("lists", 100, 101, BRACKETS, n -> nest(n, "[", "1", "]")),
        value("ROW types", 100, 101, BRACKETS, n -> "NULL::" + nest(n, "ROW(a ", "INT", ")")),
        value("ARRAY types", 100, 101, BRACKETS, n -> "NULL::INT" + " ARRAY".repeat(n)),
        value(
            "a model's types",
            4,
            6,
            "may nest",
            n -> "INFER('x' FROM NULL AS INT" + "[]".repeat(n) + ")"),
        value("sums", 249, 250, CHAIN, n -> "id" + " + 1".repeat(n)),
        value("texts", 249, 250, CHAIN, n -> "body" + " || 'a'".repeat(n)),
        value("casts", 249, 250, CHAIN, n -> "id" + "::INT".repeat(n)),
        value("differences", 249, 250, CHAIN, n -> "id" + "-1".repeat(n)),
        value("NOT", 249, 250, CHAIN, n -> "NOT ".repeat(n) + "TRUE"),
        value("AND", 2_500, 2_501, BRANCHES, n -> "TRUE" + each(n, " AND id <> #")),
        value("OR", 2_500, 2_501, BRANCHES, n -> "FALSE" + each(n, " OR id = #")),
        value(
            "WHEN", 2_500, 2_501, BRANCHES, n -> "CASE" + each(n, " WHEN id = # THEN 1") + " END"),
        value("IN", 10_000, 100_000, "200,000 words", n -> "id IN (0" + each(n, ",#") + ")"),
        value("hints", 30_000, 50_000, "200,000 words", n -> "/*+ seed=1 */".repeat(n) + "1"),
        value("comments", 140_000, 150_000, "1,000,000 char", n -> "/* a */".repeat(n) + "1"),
        value("digits", 38, 1_001, "1,000 digits", "9"::repeat),
        value("NULLIF", 13, 16, TERMS, n -> nest(n, "nullif(", "id", ", 9)")),
        value("BETWEEN", 10, 16, TERMS, n -> nest(n, "(", "id = 1", " BETWEEN FALSE AND TRUE)")),
        value(
            "CASE of a value",
            10,
            14,
            TERMS,
            n -> nest(n, "CASE ", "id", " WHEN 1 THEN 1 WHEN 2 THEN 2 END")),
        value("scalar subqueries", 12, 13, SUBQUERIES, n -> nest(n, "(SELECT ", "1", ")")),
        value(
            "EXISTS",
            12,
            13,
            SUBQUERIES,
            n -> nest(n, "EXISTS (SELECT 1 FROM t WHERE ", "TRUE", ")")),
        value("semantic OR", 50, 101, CALLS, n -> "FALSE" + each(n, " OR body || # MEANS 'x'")),
        value("semantic columns", 20, 101, CALLS, n -> "1" + each(n, ", body || # MEANS 'x'")),
        value(
            "semantic WHEN",
            20,
            101,
            CALLS,
            n -> "CASE" + each(n, " WHEN body || # MEANS 'x' THEN 1") + " END"),
        value("semantic nesting", 20, 101, BRACKETS, n -> nest(n, "INFER('x' FROM ", "body", ")")),
        query("FROM", 100, 101, BRACKETS, n -> nest(n, "(SELECT * FROM ", "t", ")")),
        query(
            "doubled columns",
            99,
            101,
            BRACKETS,
            n ->
                nest(n, "(SELECT id + id - id AS id, body FROM ", "t", ")")
                    + " WHERE id > 0 AND body MEANS 'x'"),
        query("UNION", 249, 250, CHAIN, n -> "t" + each(n, " UNION ALL SELECT #, 'a'")),
        query("JOIN", 60, 250, CHAIN, n -> "t" + each(n, " LEFT JOIN t AS t# ON t#.id = t.id")),
        query(
            "CUBE",
            10,
            11,
            "1,024 groupings",
            n -> "(SELECT 1 FROM t GROUP BY CUBE(id" + each(n - 1, ", id + #") + "))"),
        new Shape("WITH", 100, 250, "250 queries", n -> with(n, "SELECT * FROM c@")),
        new Shape(
            "WITH that filters",
            100,
            250,
            "250 queries",
            n -> with(n, "SELECT id + 1 AS id FROM c@ WHERE id > 0")),
        new Shape(
            "WITH that doubles",
            7,
            8,
            SELECTS,
            n -> with(n, "SELECT * FROM c@ UNION SELECT * FROM c@")));
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void runsInsideItsLimit(Shape shape) throws SQLException {
    assertThat(hasRows(shape.sql().apply(shape.inside()))).isTrue();
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void isRefusedPastIt(Shape shape) {
    assertRefused(shape.sql().apply(shape.past()), shape.refusal());
    for (int size : List.of(900, 100_000)) {
      assertRefused(shape.sql().apply(Math.max(size, shape.past())), "at most");
    }
  }

  @Test
  void aChainThatIsTooDeepAsAWholeIsRefused() {
    assertRefused(
        with(249, "SELECT DISTINCT id + 1 AS id FROM c@ WHERE id > 0 ORDER BY 1 LIMIT 9"),
        "nests too deeply");
  }

  @Test
  void theStackOfTheCallerDoesNotMatter() throws Exception {
    String level = "SELECT id + 1 AS id FROM %s WHERE id > 0 ORDER BY 1 LIMIT 9";
    saveViews("deep", 29, level.formatted("deep@"));
    List<String> statements =
        List.of(
            with(200, "SELECT id + 1 AS id FROM c@ WHERE id > 0"),
            "SELECT id" + " + 1".repeat(249) + " FROM t",
            "SELECT * FROM deep29");
    for (String sql : statements) {
      // This also initializes the classes, which an overflow must not interrupt.
      assertThat(hasRows(sql)).isTrue();
      var task = new FutureTask<>(() -> hasRows(sql));
      new Thread(null, task, "small stack", 200 << 10).start();
      assertThat(task.get()).isTrue();
    }
  }

  @Test
  void viewsAreCountedEachTimeThatTheyAreRead() throws Exception {
    saveViews("twice", 30, "SELECT * FROM twice@ UNION SELECT * FROM twice@");
    assertThat(hasRows("SELECT * FROM twice7")).isTrue();
    assertRefused("SELECT * FROM twice8", SELECTS);
    assertRefused("SELECT * FROM main.twice29", SELECTS);
    assertRefused("DESCRIBE twice29", SELECTS);
  }

  @Test
  void viewsNestThirtyDeep() throws Exception {
    saveViews("once", 100, "SELECT * FROM once@");
    assertThat(hasRows("SELECT * FROM once29")).isTrue();
    for (String view : List.of("once30", "once100")) {
      assertThatThrownBy(() -> hasRows("SELECT * FROM " + view)).hasMessageContaining("30 deep");
    }
  }

  /** As files, since CREATE VIEW would refuse the deeper ones. */
  private static void saveViews(String name, int count, String query) throws IOException {
    for (int i = 0; i <= count; i++) {
      Files.writeString(
          data.resolve(name + i + ".view.sql"),
          "-- Tufa view, format 1\n"
              + (i == 0 ? "SELECT * FROM t" : query.replace("@", "" + (i - 1))));
    }
  }

  private static void assertRefused(String sql, String words) {
    assertThatThrownBy(() -> hasRows(sql))
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("54000"));
  }

  private static boolean hasRows(String sql) throws SQLException {
    try (Connection connection = tufa.dataSource().getConnection();
        Statement statement = connection.createStatement()) {
      return statement.executeQuery(sql).next();
    }
  }

  private static Shape value(
      String name, int inside, int past, String refusal, IntFunction<String> value) {
    return new Shape(name, inside, past, refusal, n -> "SELECT " + value.apply(n) + " FROM t");
  }

  private static Shape query(
      String name, int inside, int past, String refusal, IntFunction<String> from) {
    return new Shape(name, inside, past, refusal, n -> "SELECT * FROM " + from.apply(n));
  }

  private static String with(int count, String query) {
    return "WITH c0 AS (SELECT * FROM t)"
        + each(count, ", c# AS (" + query + ")")
        + " SELECT * FROM c"
        + count;
  }

  /** The part so many times, with its number for each # and the number before for each @. */
  private static String each(int count, String part) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(i -> part.replace("#", "" + i).replace("@", "" + (i - 1)))
        .collect(joining());
  }

  private static String nest(int depth, String before, String inmost, String after) {
    return before.repeat(depth) + inmost + after.repeat(depth);
  }
}
