package dev.tufa.planner.sql;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/**
 * What engines spell in different ways.
 *
 * @param <V> a written expression, with whatever else the dialect must know of it
 */
public interface Dialect<V> {
  /** Its text, which is in parentheses or otherwise closed. */
  String sql(V value);

  /** The same value, as a column of a subquery. */
  V column(V value, String name);

  /** The text by which it sorts. */
  String sortKey(V value);

  /** Whether rows stay in order from one subquery to the next. If not, their keys go with them. */
  boolean keepsOrder();

  /** Writes tables, values and unnested lists, and any other node that needs a form of its own. */
  Optional<Relation<V>> relation(RelNode node, SqlWriter<V> plans);

  /** The operands of a set operation, with the types that they need there. */
  List<Query<V>> aligned(SetOp set, List<Query<V>> operands, Subqueries<V> subqueries);

  V literal(RexLiteral literal);

  V field(V struct, String name);

  /** Any call but a subquery or a window. */
  V call(RexCall call, ExpressionWriter<V> writer);

  V subquery(RexSubQuery call, ExpressionWriter<V> writer);

  /** The text of an expression where NULL is as good as FALSE. */
  String condition(RexNode condition, ExpressionWriter<V> writer);

  V aggregate(Aggregation<V> call);

  V window(Aggregation<V> call, Window<V> window);
}
