package dev.tufa.spark.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.engine.Types;
import dev.tufa.planner.rewrite.Formula;
import dev.tufa.planner.semantic.Plans;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The calls that the planner makes, and no query can. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PlannersCallsTest {
  private TwoEngines engines;

  @BeforeAll
  void open(@TempDir Path folder) throws SQLException {
    engines =
        new TwoEngines(
            folder,
            Map.of(
                "texts",
                    "SELECT unnest(['12', '13', 'x', '', '2025-02-30', '2025-02-03', NULL]) AS x",
                "pairs",
                    "FROM (SELECT unnest(['', 'a', 'aa', NULL]) AS a), (SELECT unnest(['', 'a', 'aa', NULL]) AS b)"));
  }

  @AfterAll
  void close() {
    engines.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x::INT > 12",
        "coalesce(x::INT, 0)",
        "x::DATE IS NULL",
        "CASE WHEN x = 'x' THEN 1 WHEN x::INT = 12 THEN 2 ELSE 3 END",
        "coalesce(nullif(x, '12'), x::INT::VARCHAR)",
        "concat('in ', year(strptime(x, '%Y-%m-%d')))",
        "concat('on ', make_date(2025, x::INT, 1))"
      })
  void aFormulaIsNullWhereItFails(String sql) {
    var project = (Project) engines.plan("SELECT " + sql + " FROM texts");
    RelBuilder builder = Plans.builder(project.getCluster()).push(project.getInput());
    RexNode formula =
        new Formula(project.getProjects().get(0)).orNull(builder.getRexBuilder()).expression();
    RelNode plan = builder.projectPlus(formula).sort(0).build();

    assertThat(engines.onSpark(plan)).isEqualTo(engines.onDuckDb(plan));
  }

  @Test
  void aHashTellsWhereTheNullsAre() {
    RelNode pairs = engines.plan("SELECT * FROM pairs");
    RelBuilder builder = Plans.builder(pairs.getCluster()).push(pairs);
    RelDataType type = ((Types) builder.getTypeFactory()).named("UBIGINT");
    builder.project(
        builder.getRexBuilder().makeCall(type, EngineFunction.ANY_HASH, builder.fields()));

    assertThat(engines.onSpark(builder.build()).rows())
        .hasSize(16)
        .doesNotHaveDuplicates()
        .allSatisfy(row -> assertThat(row.get(0)).containsOnlyDigits());
  }
}
