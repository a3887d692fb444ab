package dev.tufa.planner.semantic;

import java.util.List;
import java.util.Locale;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/** Appends to its input one column, which a model has to decide. Each is one stage of a query. */
public final class SemanticColumn extends SingleRel {
  /** What the column is for, which settles what its promise is about. */
  public enum Use {
    /** The value of one semantic call, whose texts are columns of the input. */
    VALUE,
    /** Whether a row passes a filter: AND, OR and NOT over such calls and BOOLEAN columns. */
    CONDITION
  }

  private final RexNode expression;
  private final Use use;

  SemanticColumn(RelNode input, RexNode expression, Use use) {
    super(input.getCluster(), input.getCluster().traitSetOf(Convention.NONE), input);
    this.expression = expression;
    this.use = use;
  }

  public RexNode expression() {
    return expression;
  }

  public Use use() {
    return use;
  }

  /** Whether it may guess, and so takes a share of the chance that a promise is broken. */
  public boolean isCascade() {
    return use == Use.CONDITION
        || SemanticFunction.MEANS.isCalledBy(expression)
        || SemanticFunction.CLASSIFY.isCalledBy(expression)
        || SemanticFunction.TOP_SCORE.isCalledBy(expression);
  }

  @Override
  protected RelDataType deriveRowType() {
    return getCluster()
        .getTypeFactory()
        .builder()
        .addAll(input.getRowType().getFieldList())
        .add("answer", expression.getType())
        .nullable(true)
        .uniquify()
        .build();
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new SemanticColumn(sole(inputs), expression, use);
  }

  @Override
  public RelNode accept(RexShuttle shuttle) {
    RexNode visited = expression.accept(shuttle);
    return visited.equals(expression) ? this : new SemanticColumn(input, visited, use);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item(use.name().toLowerCase(Locale.ROOT), expression);
  }
}
