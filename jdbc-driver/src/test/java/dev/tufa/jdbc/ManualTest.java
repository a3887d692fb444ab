package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tufa.core.settings.Setting;
import dev.tufa.core.settings.Settings;
import dev.tufa.planner.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Holds the manual and the examples to the product. */
class ManualTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern SQL_BLOCK = Pattern.compile("(?ms)^ *```sql\\n(.*?)^ *```");
  private static final Pattern SETTING_ROW = Pattern.compile("(?m)^\\| `(\\w+)` \\| ([^|]*?) \\|");

  @TempDir Path scratch;

  private static List<Path> files(String folder, String ending) throws IOException {
    try (Stream<Path> files = Files.list(ROOT.resolve(folder))) {
      return files.filter(file -> file.toString().endsWith(ending)).sorted().toList();
    }
  }

  /** Runs a script to its last row, and gives the number of rows of each query. */
  private List<Integer> run(String script) throws SQLException, IOException {
    // A script may save things.
    Path data = Files.createTempDirectory(scratch, "data");
    PathUtils.copyDirectory(ROOT.resolve("examples/data"), data);
    PathUtils.copyDirectory(ROOT.resolve("examples/manuals"), data.resolve("manuals"));
    List<Integer> counts = new ArrayList<>();
    try (var llm = new LoopbackLlm();
        Connection connection = llm.connectWithEmbedder(data);
        Statement statement = connection.createStatement()) {
      for (String sql : Script.statements(script)) {
        if (statement.execute(sql)) {
          int count = 0;
          while (statement.getResultSet().next()) {
            count++;
          }
          counts.add(count);
        }
      }
    }
    return counts;
  }

  @TestFactory
  Stream<DynamicTest> everyExampleGivesRows() throws IOException {
    List<Path> scripts = files("examples", ".sql");
    assertThat(scripts).isNotEmpty();
    return scripts.stream()
        .map(
            script ->
                dynamicTest(
                    script.getFileName().toString(),
                    () ->
                        assertThat(run(Files.readString(script))).isNotEmpty().doesNotContain(0)));
  }

  @TestFactory
  List<DynamicTest> everySqlBlockRuns() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Path page : Iterables.concat(files(".", "README.md"), files("docs", ".md"))) {
      for (MatchResult block : SQL_BLOCK.matcher(Files.readString(page)).results().toList()) {
        String sql = block.group(1);
        tests.add(
            dynamicTest(
                page.getFileName() + ": " + sql.lines().findFirst().orElseThrow(),
                () ->
                    assertThatCode(() -> run(sql))
                        .as("%s%n%s", page, sql)
                        .doesNotThrowAnyException()));
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  @Test
  void settingsPageListsEverySettingWithItsDefault() throws IOException {
    List<String> documented =
        SETTING_ROW
            .matcher(Files.readString(ROOT.resolve("docs/settings.md")))
            .results()
            .map(row -> row.group(1) + " " + row.group(2))
            .toList();
    assertThat(documented)
        .containsExactlyInAnyOrderElementsOf(
            Lists.transform(Settings.ALL, setting -> setting.name() + " " + shownDefault(setting)));
  }

  private static String shownDefault(Setting<?> setting) {
    if (setting.equals(Settings.STORE) || setting.equals(Settings.CACHE)) {
      return "[by system](#folders)";
    }
    return setting.fallback().isEmpty() ? "unset" : "`" + setting.fallback() + "`";
  }
}
