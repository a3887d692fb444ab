package dev.tufa.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** DuckDB's own reading of a query is the specification. */
class SameAsDuckDbTest {
  private static Tufa tufa;
  private static Database oracle;

  @BeforeAll
  static void open(@TempDir Path scratch) {
    tufa = new Tufa(Tufa.SHOP);
    tufa.set("mode = exact");
    Path shop = Tufa.SHOP.toAbsolutePath();
    oracle = Database.open(List.of(shop), scratch);
    for (String file : List.of("notes.csv", "fruit.tsv", "people.jsonl")) {
      oracle.execute(
          "CREATE TABLE %s AS FROM '%s'"
              .formatted(FileFormat.stem(Path.of(file)), shop.resolve(file)));
    }
    WordLlm.MACROS.forEach(oracle::execute);
  }

  @AfterAll
  static void close() {
    tufa.close();
    oracle.close();
  }

  static Stream<String> queries() throws IOException {
    return Stream.concat(
            Files.readAllLines(Tufa.SHOP.resolveSibling("classical.sql")).stream(),
            Files.readAllLines(Tufa.SHOP.resolveSibling("semantic.sql")).stream())
        .filter(line -> !line.startsWith("--"));
  }

  @ParameterizedTest
  @MethodSource("queries")
  void givesTheSameRowsAndTypes(String sql) {
    Rows expected = oracle.stream(sql);
    Rows actual = tufa.query(WordLlm.inTufaSyntax(sql));

    assertThat(types(actual)).as(sql).isEqualTo(types(expected));
    if (sql.matches(".* ORDER BY [^)]*")) {
      assertThat(Tufa.lines(actual)).as(sql).isEqualTo(Tufa.lines(expected));
    } else {
      assertThat(Tufa.lines(actual))
          .as(sql)
          .containsExactlyInAnyOrderElementsOf(Tufa.lines(expected));
    }
  }

  private static List<String> types(Rows rows) {
    return rows.columns().stream().map(Column::typeName).toList();
  }
}
