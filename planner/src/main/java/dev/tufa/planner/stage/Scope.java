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
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Minus;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/**
 * Where in a plan a stage stands.
 *
 * @param outers the rows that enclosing queries lend to it, outermost first
 * @param negatable whether a row that it leaves out can add a row to the result, as in an anti join
 */
public record Scope(List<Outer> outers, boolean negatable) {
  public static final Scope TOP = new Scope(List.of(), false);

  /** That of a subquery which needs no outer row. */
  public static final Scope NEGATABLE = new Scope(List.of(), true);

  private static final int SHOWN = 60;

  /** The rows that a subquery knows by a variable. */
  record Outer(CorrelationId variable, RelNode rows) {}

  /** Inside one of a node's subqueries, whose variables stand for these rows. */
  Scope inside(RelNode binder, RelNode rows) {
    return new Scope(
        Stream.concat(
                outers.stream(),
                binder.getVariablesSet().stream().map(variable -> new Outer(variable, rows)))
            .toList(),
        true);
  }

  /** In one of a node's inputs. */
  public Scope below(RelNode node, int input) {
    boolean subtracted =
        (node instanceof Minus && input > 0)
            || (node instanceof Join join
                && (input == 0
                    ? join.getJoinType().generatesNullsOnLeft()
                    : join.getJoinType().generatesNullsOnRight()));
    return subtracted ? new Scope(outers, true) : this;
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
  void checkAnswered(Pairing pair) {
    if (negatable && pair.answer() instanceof Answer.Failed failure) {
      throw new TufaException(
          ErrorCode.TOO_MANY_FAILURES,
          "The model gave no usable answer on whether '%s' matches '%s' (%s), so a row could be reported as unmatched in error. Run the statement again, TEACH the answer, or leave that row out. The other answers are kept."
              .formatted(
                  Ascii.truncate(pair.left(), SHOWN, "..."),
                  Ascii.truncate(pair.right(), SHOWN, "..."),
                  failure.reason()));
    }
  }
}
