package dev.tufa.duckdb;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Holds Tufa to DuckDB's own reading of a query, with macros in place of the semantic calls. */
public final class Oracle implements AutoCloseable {
  private final Tufa tufa;
  private final Database duckDb;

  Oracle(Path folder) {
    this(folder, engine -> engine);
  }

  public Oracle(Path folder, UnaryOperator<Engine> change) {
    tufa = new Tufa(folder, change);
    tufa.set("mode = exact");
    Path shop = folder.toAbsolutePath();
    duckDb = Database.open(List.of(shop));
    for (String file : requireNonNull(shop.toFile().list())) {
      duckDb.execute(
          "CREATE TABLE %s AS FROM '%s'"
              .formatted(FileFormat.stem(Path.of(file)), shop.resolve(file)));
    }
    WordLlm.MACROS.forEach(duckDb::execute);
  }

  /** The queries, for the shop in that folder, that were written to find differences. */
  public static Stream<String> queries(Path shop) throws IOException {
    return Stream.concat(
            Files.readAllLines(shop.resolveSibling("classical.sql")).stream(),
            Files.readAllLines(shop.resolveSibling("semantic.sql")).stream())
        .filter(line -> !line.startsWith("--"));
  }

  List<String> asked() {
    return tufa.llm.asked();
  }

  public void assertSameRowsAndTypes(String sql) {
    Rows expected = duckDb.stream(sql);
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

  @Override
  public void close() {
    tufa.close();
    duckDb.close();
  }
}
