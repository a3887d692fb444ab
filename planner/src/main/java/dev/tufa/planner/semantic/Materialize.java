package dev.tufa.planner.semantic;

import dev.tufa.planner.engine.StoredRows;
import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlExplainLevel;

/** Runs its input once, however often it occurs in a plan, and appends a number to each row. */
public final class Materialize extends SingleRel {
  private final int key;

  public Materialize(RelNode input) {
    this(input, input.getId());
  }

  private Materialize(RelNode input, int key) {
    super(input.getCluster(), input.getCluster().traitSetOf(Convention.NONE), input);
    this.key = key;
  }

  /** The same for all copies of this node. */
  public int key() {
    return key;
  }

  @Override
  protected RelDataType deriveRowType() {
    return StoredRows.numbered(getCluster(), input.getRowType());
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Materialize(sole(inputs), key);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    // The key tells apart two inputs that are written alike, but it would make plans' texts vary.
    return super.explainTerms(writer)
        .itemIf("key", key, writer.getDetailLevel() != SqlExplainLevel.EXPPLAN_ATTRIBUTES);
  }
}
