package dev.tufa.planner.rule;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import com.google.common.reflect.ClassPath;
import dev.tufa.duckdb.Tufa;
import dev.tufa.duckdb.WordLlm;
import dev.tufa.operators.forecast.Effort;
import dev.tufa.planner.explain.Titles;
import dev.tufa.planner.semantic.Expressions;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.Util;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each rule's plan before and after, as {@code rules.txt} has them. */
class RulesTest {
  private static final Path CASES = Path.of("src/test/resources/dev/tufa/planner/rule/rules.txt");

  private final Tufa tufa = new Tufa(Tufa.SHOP);

  @AfterEach
  void close() {
    tufa.close();
  }

  /** A case is the rule's name, with any that prepare for it before a colon, and then a query. */
  static Stream<String> cases() throws IOException {
    return Splitter.on("\n\n").splitToStream(Files.readString(CASES).strip());
  }

  @ParameterizedTest
  @MethodSource("cases")
  void changesThePlan(String expected) {
    List<String> lines = expected.lines().toList();
    List<String> names = Splitter.on(": ").splitToList(lines.get(0));
    String actual =
        tufa.withPlan(
            WordLlm.inTufaSyntax(lines.get(1)),
            operators -> operators,
            (plan, execution) -> {
              new Optimizer(new Planning(execution, Effort.PILOT)).attach(plan.getCluster());
              RelNode before =
                  Passes.run(
                      plan,
                      Util.skipLast(names).stream().map(RulesTest::rule).toList(),
                      name -> {});
              RelNode after = Passes.run(before, List.of(rule(Util.last(names))), name -> {});
              assertThat(show(after, "")).isNotEqualTo(show(before, ""));
              return String.join(
                      "\n",
                      lines.get(0),
                      lines.get(1),
                      "before",
                      show(before, "  ") + "after",
                      show(after, "  "))
                  .strip();
            });
    assertThat(actual).isEqualTo(expected);
  }

  @Test
  void coversEveryRule() throws IOException {
    Set<String> covered =
        cases()
            .map(text -> text.lines().findFirst().orElseThrow().replaceAll(".*: ", ""))
            .collect(Collectors.toSet());

    assertThat(
            ClassPath.from(getClass().getClassLoader())
                .getTopLevelClasses(getClass().getPackageName()))
        .map(ClassPath.ClassInfo::load)
        .filteredOn(
            type ->
                RelOptRule.class.isAssignableFrom(type)
                    && !Modifier.isAbstract(type.getModifiers()))
        .isNotEmpty()
        .allMatch(type -> covered.contains(type.getSimpleName()));
  }

  private static RelOptRule rule(String name) {
    try {
      return Class.forName(RulesTest.class.getPackageName() + "." + name)
          .asSubclass(RelOptRule.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(name, e);
    }
  }

  private static String show(RelNode node, String indent) {
    return indent
        + Titles.of(node)
        + "\n"
        + Streams.concat(
                node.getInputs().stream(),
                Expressions.subqueries(node).stream().filter(Expressions::needsModel))
            .map(child -> show(child, indent + "  "))
            .collect(joining());
  }
}
