package dev.tufa.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandTest {
  @TempDir Path folder;

  private final StringWriter error = new StringWriter();
  private Writer output = new StringWriter();
  private String input = "";
  private int columns;

  private int tufa(String... arguments) {
    return Main.run(
        new Surroundings(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            output,
            new PrintWriter(error, true),
            false,
            columns,
            0,
            Map.of("TUFA_STORE", "none", "TUFA_CACHE", folder.resolve(".cache").toString())),
        arguments);
  }

  private String rows(String sql, String... options) {
    String[] arguments =
        Stream.concat(Stream.of("sql", "-e", sql), Stream.of(options)).toArray(String[]::new);
    assertThat(tufa(arguments)).as("%s", error).isZero();
    return output.toString();
  }

  @Test
  void printsATableAndAClosingLine() {
    assertThat(rows("SELECT * FROM (VALUES (1, '日本語'), (1000, NULL)) AS t (n, word)"))
        .isEqualTo(
            """
            ┌──────┬────────┐
            │    n │ word   │
            ├──────┼────────┤
            │    1 │ 日本語 │
            │ 1000 │ NULL   │
            └──────┴────────┘
            """);
    assertThat(error.toString()).matches("2 rows \\| no LLM \\| [\\d.]+ s\\R");
  }

  @Test
  void saysHowToSupplyADriverWithoutShowingAPassword() {
    String source = "shop=jdbc:nosuch://me:hunter2x@host/shop";
    assertThat(tufa("sql", "-e", "SELECT 1", source)).isEqualTo(1);
    assertThat(tufa("sql", "-e", "SELECT 1", source, "--driver", "nosuch.jar")).isEqualTo(1);
    assertThat(tufa("sql", "-e", "SELECT 1", "--source=" + source)).isEqualTo(2);
    assertThat(error.toString())
        .contains("--driver FILE.jar", "Cannot read the driver nosuch.jar")
        .doesNotContain("hunter2x");
  }

  @Test
  void aMisplacedKeyIsNotQuoted() {
    assertThat(tufa("sql", "--llm_key=hunter2x")).isEqualTo(2);
    assertThat(tufa("sql", "--set", "llm_key:hunter2x")).isEqualTo(2);
    assertThat(tufa("serve", "--token=hunter2x")).isEqualTo(2);
    assertThat(error.toString()).contains("--llm_key", "--token").doesNotContain("hunter2x");
  }

  @Test
  void tableWrapsToTheTerminalAndTamesEscapes() {
    columns = 20;
    assertThat(rows("SELECT 'one two three four\n\033[2J' AS t"))
        .isEqualTo(
            """
            ┌──────────────────┐
            │ t                │
            ├──────────────────┤
            │ one two three    │
            │ four             │
            │ \\u001b[2J        │
            └──────────────────┘
            """);
  }

  @Test
  void longTableWidensUnderANewHeader() throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), "n\n" + "1\n".repeat(2000) + "12345\n");
    List<String> lines = rows("SELECT n FROM t", file.toString()).lines().toList();
    assertThat(lines).hasSize(2001 + 2 * 4).containsOnlyOnce("│ n │", "│     n │", "│ 12345 │");
  }

  @Test
  void csvTellsNullFromEmpty() {
    assertThat(
            rows(
                "SELECT NULL AS a, '' AS b, 'x,\"y\"\nz' AS c, -1 AS d, NULL AS e",
                "--format",
                "csv"))
        .isEqualTo("a,b,c,d,e\n,\"\",\"x,\"\"y\"\"\nz\",-1,\n");
  }

  @Test
  void csvKeepsARowThatIsOnlyNull() {
    assertThat(rows("SELECT * FROM (VALUES (NULL), ('a\rb')) AS t (a)", "--format", "csv"))
        .isEqualTo("a\n\n\"a\rb\"\n");
  }

  @Test
  void csvKeepsFormulasAsTextUnlessRaw() {
    String sql = "SELECT '=1+1' AS a, '-5' AS b, '-' AS c";
    assertThat(rows(sql, "--format", "csv")).isEqualTo("a,b,c\n'=1+1,-5,-\n");
    assertThat(error.toString()).startsWith("Warning: An apostrophe was put before 1 text");
    output = new StringWriter();
    assertThat(rows(sql, "--format", "csv", "--raw")).isEqualTo("a,b,c\n=1+1,-5,-\n");
  }

  @Test
  void jsonKeepsTypes() {
    assertThat(
            rows(
                "SELECT n, 1.50 AS d, TIMESTAMP '2024-01-02 03:04:00' AS t, ARRAY[n > 1, NULL] AS l"
                    + " FROM (VALUES (1), (2)) AS v (n)",
                "--format",
                "JSON"))
        .isEqualTo(
            """
            [{"n":1,"d":1.50,"t":"2024-01-02T03:04:00","l":[false,null]},
            {"n":2,"d":1.50,"t":"2024-01-02T03:04:00","l":[true,null]}]
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json"})
  void noFormatSendsAnEscapeToATerminal(String format) {
    columns = 80;
    assertThat(rows("SELECT '\033[31m\233' AS t", "--format", format))
        .containsIgnoringCase("\\u001b[31m\\u009b");
  }

  @Test
  void takesSeveralSourcesWithAwkwardNames() throws IOException {
    Path first = Files.createDirectory(folder.resolve("x;y=z"));
    Files.writeString(first.resolve("a.csv"), "n\n1\n");
    Path second = Files.writeString(folder.resolve("b.csv"), "m\n2\n");
    assertThat(rows("SELECT * FROM a, c", first.toString(), "c=" + second, "--format", "csv"))
        .isEqualTo("n,m\n1,2\n");
  }

  @Test
  void scriptStopsAtItsFirstFailure() {
    input = "SET mode = 'exact'; SELECT 'é;' AS a; -- next\nSELECT nothing; SELECT 3";
    assertThat(tufa("sql", "--format", "csv")).isEqualTo(Main.FAILED);
    assertThat(output).hasToString("a\né;\n");
    assertThat(error.toString()).startsWith("1 row |").containsOnlyOnce("Error: ");
  }

  @Test
  void runsAScriptFile() throws IOException {
    Path script = Files.writeString(folder.resolve("s.sql"), "SELECT 2 AS b;\n");
    assertThat(rows("SELECT 1 AS a", "-f", script.toString(), "--format", "csv"))
        .isEqualTo("a\n1\nb\n2\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sql -e VALUES(1) --set bugdet=1 | 1 | Did you mean 'budget'?",
        "sql -e VALUES(1) no-such-place | 1 | no-such-place",
        "sql -e VALUES(1) a=x a=y | 1 | Two sources are named 'a'",
        "shell no-such-place | 1 | no-such-place",
        "sql -f no-such.sql | 1 | no-such.sql does not exist",
        "sql | 1 | There is no SQL to run",
        "sql --format xml | 2 | See 'tufa sql --help'",
        "shel | 2 | tufa shell"
      })
  void badInputGetsOneMessage(String line, int status, String words) {
    assertThat(tufa(line.split(" ", -1))).isEqualTo(status);
    assertThat(output).hasToString("");
    assertThat(error.toString())
        .containsOnlyOnce("Error: ")
        .contains(words)
        .doesNotContain("Exception", "\tat ");
  }

  @Test
  void aSettingWithoutItsOptionIsNotShownAsAMissingFile() {
    assertThat(tufa("sql", "llm_key=hunter2", "-e", "SELECT 1")).isEqualTo(1);
    assertThat(error.toString()).contains("--set llm_key=VALUE").doesNotContain("hunter2");
  }

  private static Writer failing(String reason) {
    return new Writer() {
      @Override
      public void flush() {}

      @Override
      public void close() {}

      @Override
      public void write(char[] characters, int offset, int length) throws IOException {
        throw new IOException(reason);
      }
    };
  }

  @Test
  void closedPipeIsQuietButAFullDiskIsNot() {
    output = failing("Broken pipe");
    assertThat(tufa("sql", "-e", "SELECT 1", "--format", "csv")).isEqualTo(141);
    assertThat(error.toString()).doesNotContain("Error");
    output = failing("No space left on device");
    assertThat(tufa("sql", "-e", "SELECT 1", "--format", "csv")).isEqualTo(Main.FAILED);
    assertThat(error.toString()).contains("Error: The rows could not be written: No space left");
  }

  /** The launcher hides its failures, and must not download a model for it. */
  @Test
  void theLaunchersWarmUpRunsWithoutAModel() {
    assertThat(tufa("sql", "../../examples/data", "--set", "budget=0", "-f", "warm-up.sql"))
        .as("%s", error)
        .isZero();
    assertThat(folder.resolve(".cache")).doesNotExist();
  }

  @Test
  void helpGoesToStandardOutput() {
    assertThat(tufa("sql", "--help")).isZero();
    assertThat(output.toString()).contains("Usage: tufa sql", "--set", "SOURCE");
  }
}
