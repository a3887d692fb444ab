package dev.tufa.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.Cancellation;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.Operators;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.rule.Optimizer;
import dev.tufa.planner.stage.Stages;
import dev.tufa.planner.validate.Analyzer;
import dev.tufa.planner.validate.Parameters;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A statement has one confidence, so its cascades must divide the risk among them. */
class RiskTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
      1 # SELECT id FROM notes WHERE text MEANS 'a' AND NOT (user MEANS 'b' OR id > 3)
      2 # SELECT text MEANS 'a' FROM notes WHERE text MEANS 'b'
      3 # SELECT text MEANS 'a', text MEANS 'b' FROM notes WHERE id IN (SELECT id FROM fruit WHERE name MEANS 'c')
      """)
  void cascadesShareTheRisk(int cascades, String sql) {
    List<Double> shares = new ArrayList<>();
    var recorder =
        (Operators)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Operators.class},
                (self, method, operands) -> {
                  shares.add((Double) operands[2]);
                  return Collections.nCopies(((DistinctRows) operands[1]).size(), Answer.YES);
                });

    try (Engine engine = DuckDbEngine.open(List.of(new Source(null, Tufa.SHOP.toString())));
        Workspace workspace = engine.workspace(new Cancellation())) {
      var query = (Statement.Query) Parser.parse(sql);
      Stages.run(
          Optimizer.optimize(Analyzer.analyze(query, Parameters.UNKNOWN, engine).plan()),
          workspace,
          () -> recorder);
    }

    assertThat(shares).hasSize(cascades).containsOnly(1.0 / cascades);
  }
}
