package dev.tufa.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.operators.Operators;
import dev.tufa.planner.adaptive.Conductor;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.data.Offset;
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
    try (var tufa = new Tufa(Tufa.SHOP)) {
      tufa.withPlan(
          sql,
          operators -> recording(operators, shares),
          (plan, execution) -> new Conductor(execution).run(plan));
    }

    assertThat(shares)
        .hasSize(cascades)
        .allSatisfy(share -> assertThat(share).isCloseTo(1.0 / cascades, Offset.offset(1e-9)));
  }

  private static Operators recording(Operators real, List<Double> shares) {
    return (Operators)
        Proxy.newProxyInstance(
            RiskTest.class.getClassLoader(),
            new Class<?>[] {Operators.class},
            (self, method, operands) -> {
              if (method.getName().matches("filter|sharedFilter")) {
                shares.add((Double) operands[2]);
              }
              return method.invoke(real, operands);
            });
  }
}
