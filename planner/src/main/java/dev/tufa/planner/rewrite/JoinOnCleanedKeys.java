package dev.tufa.planner.rewrite;

import com.google.common.collect.Lists;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.joinrewrite.Attempt;
import dev.tufa.operators.joinrewrite.JoinRewriter;
import dev.tufa.operators.joinrewrite.Keyer;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Turns a join into an equi-join, if the LLM proposes equalities of the form f(x) = g(y). Each
 * function is evaluated on its own side's texts.
 */
final class JoinOnCleanedKeys extends JoinRule {
  private static final Answer NO_KEY = new Answer.Failed("The expression gave no key.");

  /** Both formulas are over x. */
  private record Equality(Formula before, Formula after, boolean numeric) {}

  private final Sandbox sandbox;

  JoinOnCleanedKeys(OfferedJoin offered) {
    super(offered);
    this.sandbox = new Sandbox(offered.planning.execution());
  }

  @Override
  Optional<Attempt> attempt(JoinRewriter rewriter, double share) {
    return rewriter.onKeys(sql -> sandbox.compile(sql, 2).flatMap(this::keyer), share);
  }

  private Optional<Keyer> keyer(Formula proposal) {
    List<RexNode> conjuncts = RelOptUtil.conjunctions(proposal.expression());
    List<Equality> equalities =
        conjuncts.stream().flatMap(conjunct -> equality(conjunct).stream()).toList();
    return equalities.isEmpty() || equalities.size() < conjuncts.size()
        ? Optional.empty()
        : Optional.of(
            (before, after) ->
                List.of(
                    keys(equalities, Equality::before, before),
                    keys(equalities, Equality::after, after)));
  }

  private static Optional<Equality> equality(RexNode conjunct) {
    if (!conjunct.isA(SqlKind.EQUALS)) {
      return Optional.empty();
    }
    List<RexNode> operands = ((RexCall) conjunct).getOperands();
    boolean numeric =
        operands.stream().anyMatch(operand -> SqlTypeUtil.isNumeric(operand.getType()));
    return Stream.of(operands, Lists.reverse(operands))
        .filter(order -> reads(order.get(0), 0) && reads(order.get(1), 1))
        .findFirst()
        .map(
            order ->
                new Equality(
                    new Formula(order.get(0)),
                    new Formula(RexUtil.shift(order.get(1), -1)),
                    numeric));
  }

  private static boolean reads(RexNode expression, int input) {
    return RelOptUtil.InputFinder.bits(expression).equals(ImmutableBitSet.of(input));
  }

  /** A text for which any formula is NULL or fails has no key, and so is left to the LLM. */
  private List<Answer> keys(
      List<Equality> equalities, Function<Equality, Formula> side, List<String> texts) {
    List<List<Optional<String>>> columns =
        equalities.stream()
            .map(equality -> values(side.apply(equality), equality.numeric(), texts))
            .toList();
    return IntStream.range(0, texts.size())
        .mapToObj(text -> columns.stream().flatMap(column -> column.get(text).stream()).toList())
        .map(
            parts ->
                parts.size() < columns.size()
                    ? NO_KEY
                    : new Answer.Value(Fingerprint.of(parts).toString()))
        .toList();
  }

  private List<Optional<String>> values(Formula formula, boolean numeric, List<String> texts) {
    return sandbox
        .evaluate(formula, texts)
        .orElseGet(() -> Collections.nCopies(texts.size(), Optional.empty()))
        .stream()
        .map(value -> numeric ? value.flatMap(JoinOnCleanedKeys::number) : value)
        .toList();
  }

  /** One spelling for 42, 42.0 and 0042, which the engine finds equal. */
  private static Optional<String> number(String text) {
    try {
      return Optional.of(new BigDecimal(text.strip()).stripTrailingZeros().toString());
    } catch (NumberFormatException | ArithmeticException e) {
      return Optional.empty();
    }
  }
}
