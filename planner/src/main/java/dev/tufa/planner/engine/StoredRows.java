package dev.tufa.planner.engine;

import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Rows that a {@link Workspace} keeps: their own columns, then a number that rises in their order.
 */
public final class StoredRows extends AbstractRelNode {
  private final String name;

  public StoredRows(RelOptCluster cluster, String name, RelDataType columns) {
    super(cluster, cluster.traitSetOf(Convention.NONE));
    this.name = name;
    this.rowType = numbered(cluster, columns);
  }

  /** The row type of such columns once they are stored. */
  public static RelDataType numbered(RelOptCluster cluster, RelDataType columns) {
    return cluster
        .getTypeFactory()
        .builder()
        .addAll(columns.getFieldList())
        .add("row_number", SqlTypeName.BIGINT)
        .nullable(true)
        .uniquify()
        .build();
  }

  public String name() {
    return name;
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return writer.item("name", name);
  }
}
