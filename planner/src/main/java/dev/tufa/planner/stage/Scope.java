package dev.tufa.planner.stage;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.Pairing;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Minus;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/**
 * Where in a plan a stage stands.
 *
 * @param outers the rows that enclosing queries lend to it, outermost first
 * @param negatable whether a row that it leaves out can add a row to the result, as in an anti join
 * @param filtering whether its answers may decide which rows are left out there
 */
public record Scope(List<Outer> outers, boolean negatable, boolean filtering) {
  public static final Scope TOP = new Scope(List.of(), false, false);

  /** For rows that are used in several places, of which any may be an anti join. */
  public static final Scope NEGATABLE = new Scope(List.of(), true, false);

  private static final int SHOWN = 60;

  /** The rows that a subquery knows by a variable. */
  record Outer(CorrelationId variable, RelNode rows) {}

  /** Inside one of a node's subqueries, whose variables stand for these rows. */
  public Scope inside(RelNode binder, RelNode rows, RelNode query) {
    return new Scope(
        Stream.concat(
                outers.stream(),
                binder.getVariablesSet().stream().map(variable -> new Outer(variable, rows)))
            .toList(),
        negatable || !isSemiJoin(binder, query),
        false);
  }

  /** In one of a node's inputs. */
  public Scope below(RelNode node, int input) {
    boolean subtracted =
        (node instanceof Minus && input > 0)
            || (node instanceof Join join
                && (input == 0
                    ? join.getJoinType().generatesNullsOnLeft()
                    : join.getJoinType().generatesNullsOnRight()));
    return new Scope(
        outers, negatable || subtracted, filtering || (negatable && node instanceof Filter));
  }

  /** All the rows that a plan gives for any of the outer rows that it refers to. */
  RelNode forAllOuterRows(RelNode plan) {
    RelBuilder builder = Plans.builder(plan.getCluster());
    RelNode rows = plan;
    for (Outer outer : Lists.reverse(outers)) {
      if (Expressions.freeVariables(rows).contains(outer.variable())) {
        builder.push(
            LogicalCorrelate.create(
                outer.rows(),
                rows,
                List.of(),
                outer.variable(),
                ImmutableBitSet.of(),
                JoinRelType.INNER));
        rows =
            builder
                .project(Util.skip(builder.fields(), outer.rows().getRowType().getFieldCount()))
                .build();
      }
    }
    return rows;
  }

  /** Stops the statement where a failed pair would make a row pass for one that has no match. */
  public void checkAnswered(Pairing pair) {
    if (negatable && pair.answer() instanceof Answer.Failed failure) {
      throw unanswered(
          "on whether " + shown(pair.left()) + " matches " + shown(pair.right()), failure);
    }
  }

  /** The same for any other answer that a condition rests on. */
  public void checkAnswered(String text, Answer answer) {
    if (filtering && answer instanceof Answer.Failed failure) {
      throw unanswered("about " + shown(text), failure);
    }
  }

  private static TufaException unanswered(String subject, Answer.Failed failure) {
    return new TufaException(
        ErrorCode.TOO_MANY_FAILURES,
        "The model gave no usable answer %s (%s), so a row could be reported as unmatched in error. Run the statement again, TEACH the answer, or leave that row out. The other answers are kept."
            .formatted(subject, failure.reason()));
  }

  private static String shown(String text) {
    return "'" + Ascii.truncate(text, SHOWN, "...") + "'";
  }

  /** Whether the query is that of an EXISTS or an IN which a row must pass. */
  private static boolean isSemiJoin(RelNode binder, RelNode query) {
    return binder instanceof Filter filter
        && Expressions.nodes(query)
            .noneMatch(
                node ->
                    node instanceof Aggregate aggregate && !aggregate.getAggCallList().isEmpty())
        && RelOptUtil.conjunctions(filter.getCondition()).stream()
            .anyMatch(
                conjunct ->
                    conjunct instanceof RexSubQuery call
                        && call.rel.equals(query)
                        && (call.isA(SqlKind.EXISTS) || call.isA(SqlKind.IN)));
  }
}
