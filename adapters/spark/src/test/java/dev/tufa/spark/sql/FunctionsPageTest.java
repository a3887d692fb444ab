package dev.tufa.spark.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.TufaException;
import dev.tufa.duckdb.DuckDbEngine;
import dev.tufa.planner.engine.Engine.FunctionKind;
import dev.tufa.planner.engine.EngineAggregate;
import dev.tufa.planner.engine.Types;
import dev.tufa.planner.sql.Aggregation;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexBuilder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** The manual lists just those of DuckDB's functions that have a spelling. */
class FunctionsPageTest {
  private static final Pattern NAME = Pattern.compile("`(\\w+)`");
  private static final DuckDbEngine DUCK_DB = DuckDbEngine.open(List.of());

  private final Casts casts = new Casts(new Typing(DUCK_DB));

  @AfterAll
  static void close() {
    DUCK_DB.close();
  }

  @Test
  void listsTheScalarFunctions() throws IOException {
    assertThat(listed("Scalar functions"))
        .containsExactlyInAnyOrderElementsOf(
            functions(kind -> kind != FunctionKind.AGGREGATE)
                .filter(Spellings.ALL::knows)
                .toList());
  }

  @Test
  void listsTheAggregates() throws IOException {
    assertThat(listed("Aggregates"))
        .containsExactlyInAnyOrderElementsOf(
            functions(kind -> kind == FunctionKind.AGGREGATE).filter(this::isSpelled).toList());
  }

  private boolean isSpelled(String aggregate) {
    var number = new Value("n", Type.INTEGER);
    Value half =
        casts.typing().literal(new RexBuilder(new Types()).makeExactLiteral(new BigDecimal("0.5")));
    return Stream.of(List.of(number), List.of(new Value("b", Type.BOOLEAN)), List.of(number, half))
        .anyMatch(operands -> isSpelled(aggregate, operands));
  }

  private boolean isSpelled(String aggregate, List<Value> operands) {
    var call =
        new Aggregation<>(
            new EngineAggregate(aggregate), false, false, operands, List.of(), Optional.empty());
    try {
      return !new Aggregates(call, "", casts).write().sql().isEmpty();
    } catch (TufaException refused) {
      return false;
    }
  }

  private static Stream<String> functions(Predicate<FunctionKind> wanted) {
    return DUCK_DB.functions().keySet().stream()
        .filter(name -> wanted.test(DUCK_DB.functions().get(name)));
  }

  /** The names in the table of a section. */
  private static List<String> listed(String heading) throws IOException {
    return Files.readAllLines(Path.of("../../docs/spark-sql.md")).stream()
        .dropWhile(line -> !line.equals("## " + heading))
        .skip(1)
        .takeWhile(line -> !line.startsWith("## "))
        .filter(line -> line.startsWith("|"))
        .flatMap(line -> NAME.matcher(line).results())
        .map(name -> name.group(1))
        .toList();
  }
}
