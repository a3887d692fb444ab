package dev.tufa.planner.stage;

import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.SemanticColumn;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * What the rest of a plan needs of a node's rows.
 *
 * @param columns the others may be left NULL
 * @param ordered whether the order of the rows can show in the result
 */
public record Need(ImmutableBitSet columns, boolean ordered) {
  private static final Pattern BLIND_TO_ORDER = Pattern.compile("(?i)count|min|max");

  public static Need allOf(RelNode node) {
    return new Need(ImmutableBitSet.range(node.getRowType().getFieldCount()), true);
  }

  /** What a node, of which this is needed, needs of one of its inputs. */
  public Need below(RelNode node, int index) {
    RelNode input = node.getInput(index);
    List<RexNode> expressions = Expressions.of(node);
    if (!node.getVariablesSet().isEmpty() || expressions.stream().anyMatch(RexOver::containsOver)) {
      return allOf(input);
    } else if (node instanceof Project) {
      return of(
          input,
          reads(
              IntStream.range(0, expressions.size())
                  .filter(i -> columns.get(i) || !(expressions.get(i) instanceof RexInputRef))
                  .mapToObj(expressions::get)
                  .toList()),
          ordered);
    } else if (node instanceof Filter || node instanceof SemanticColumn) {
      return of(input, columns.union(reads(expressions)), ordered);
    } else if (node instanceof Aggregate aggregate) {
      return of(
          input,
          ImmutableBitSet.of(RelOptUtil.getAllFields(aggregate)),
          !aggregate.getAggCallList().stream()
              .allMatch(call -> BLIND_TO_ORDER.matcher(call.getAggregation().getName()).matches()));
    }
    return allOf(input);
  }

  /** Those of the needed columns that some rows have. */
  public List<Integer> among(RelNode rows) {
    return columns.intersect(allOf(rows).columns()).asList();
  }

  /** All of a node's columns, from a builder whose leading ones are those that are needed. */
  public List<RexNode> padded(RelBuilder builder, RelNode node) {
    return node.getRowType().getFieldList().stream()
        .<RexNode>map(
            field ->
                columns.get(field.getIndex())
                    ? builder.field(columns.indexOf(field.getIndex()))
                    : builder.getRexBuilder().makeNullLiteral(field.getType()))
        .toList();
  }

  /** A column whose type has no NULL is kept. */
  private static Need of(RelNode input, ImmutableBitSet read, boolean ordered) {
    return new Need(
        ImmutableBitSet.of(
            input.getRowType().getFieldList().stream()
                .filter(field -> read.get(field.getIndex()) || !field.getType().isNullable())
                .map(RelDataTypeField::getIndex)
                .toList()),
        ordered);
  }

  private static ImmutableBitSet reads(List<RexNode> expressions) {
    return RelOptUtil.InputFinder.bits(expressions, null);
  }
}
