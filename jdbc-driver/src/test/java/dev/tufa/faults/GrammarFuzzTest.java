package dev.tufa.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import dev.tufa.core.settings.Layers;
import dev.tufa.jdbc.LoopbackLlm;
import dev.tufa.jdbc.connection.Backend;
import dev.tufa.jdbc.connection.GatewayConnection;
import dev.tufa.models.embedding.WordEmbedder;
import dev.tufa.planner.Script;
import dev.tufa.wiring.Parts;
import dev.tufa.wiring.Supplied;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whatever is typed gives rows or one of Tufa's own errors. {@code -Dfuzz.seed} and {@code
 * -Dfuzz.statements} search further.
 */
@Tag("slow")
@Timeout(value = 900, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class GrammarFuzzTest {
  private static final long SEED = Long.getLong("fuzz.seed", 1);
  private static final int STATEMENTS = Integer.getInteger("fuzz.statements", 2_000);
  private static final Path ROOT = Path.of("..");
  private static final Path TESTED =
      ROOT.resolve("adapters/duckdb/src/test/resources/dev/tufa/duckdb");
  private static final Pattern SQL_BLOCK = Pattern.compile("(?ms)^ *```sql\\n(.*?)^ *```");

  private static final List<String> ONCE_FAULTY =
      List.of(
          "SELECT 1 FROM teams a JOIN teams b ON (a.name, b.name)",
          "SELECT EXISTS (VALUES (name, 1)) FROM teams",
          "SELECT (VALUES (name)), name IN (VALUES (name)), name > ALL (VALUES (name)) FROM teams",
          "EXPLAIN WITH RECURSIVE r AS (SELECT 1 UNION SELECT * FROM r WHERE FALSE) SELECT * FROM r");

  @TempDir Path data;
  @TempDir Path scratch;
  private final List<String> faults = new ArrayList<>();
  private int ran;

  @Test
  void yieldsOnlyTufasOwnErrors() throws Exception {
    PathUtils.copyDirectory(ROOT.resolve("examples/data"), data);
    PathUtils.copyDirectory(TESTED.resolve("shop"), data);
    var maker = new StatementMaker(SEED, examples());
    try (var llm = new LoopbackLlm();
        Parts parts = parts(llm.environment(scratch))) {
      for (int turn = 0; turn < STATEMENTS; turn++) {
        String sql =
            turn < ONCE_FAULTY.size()
                ? ONCE_FAULTY.get(turn)
                : turn % 3 == 0 ? maker.generated() : maker.mutated();
        try (Connection connection =
            new GatewayConnection("jdbc:tufa:", new Backend(parts.newSession(), true, () -> {}))) {
          attempt(connection, sql);
        }
      }
    }
    assertThat(faults).isEmpty();
    assertThat(ran).as("statements that ran to their end").isGreaterThan(STATEMENTS / 20);
  }

  private void attempt(Connection connection, String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(120);
      if (statement.execute(sql)) {
        ResultSet rows = statement.getResultSet();
        for (int row = 0; row < 10 && rows.next(); row++) {
          var unused = rows.getString(1);
        }
      }
      ran++;
    } catch (SQLException e) {
      Throwable cause = Throwables.getRootCause(e);
      if (List.of("XX000", "57014").contains(e.getSQLState())
          || cause instanceof StackOverflowError
          || String.valueOf(cause.getMessage()).matches("(?s).*(INTERNAL|FATAL) Error.*")) {
        faults.add(
            sql
                + "\n  "
                + cause.toString().lines().findFirst().orElse("")
                + " at "
                + Stream.of(cause.getStackTrace()).limit(3).toList());
      }
    }
  }

  private Parts parts(Map<String, String> environment) {
    return new Parts(
        List.of(data.toString()),
        new Layers(environment)
            .resolve(List.of(Map.entry("small", "none"), Map.entry("seed", "1"))),
        environment,
        new Supplied(Optional.empty(), Optional.of(new WordEmbedder()), List.of()));
  }

  /** The statements of the manual, and of the tests that compare with DuckDB. */
  private static List<String> examples() throws IOException {
    List<String> examples = new ArrayList<>();
    try (Stream<Path> pages = Files.list(ROOT.resolve("docs"))) {
      for (Path page : pages.filter(Files::isRegularFile).sorted().toList()) {
        SQL_BLOCK
            .matcher(Files.readString(page))
            .results()
            .forEach(block -> examples.addAll(Script.statements(block.group(1))));
      }
    }
    for (String file : List.of("classical.sql", "semantic.sql")) {
      Files.readAllLines(TESTED.resolve(file)).stream()
          .filter(line -> !line.isBlank() && !line.startsWith("--"))
          .map(line -> line.replaceAll("means\\(([\\w.]+), ('[^']*')\\)", "($1 MEANS $2)"))
          .forEach(examples::add);
    }
    return examples;
  }
}
