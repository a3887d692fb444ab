package dev.tufa.planner.sql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.TableSpool;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/**
 * Writes a classical plan as one query.
 *
 * <p>Calcite's own converter merges clauses and reuses names, and gets some queries wrong in doing
 * so. This one writes a subquery for each node, with a new alias and positional column names, and
 * leaves the tidying to the engine. Only joins are written side by side, because DuckDB does not
 * reorder them across a subquery.
 */
public final class SqlWriter<V> {
  private final Map<CorrelationId, List<V>> outerRows = new HashMap<>();
  private final Map<String, Query<V>> recursions = new HashMap<>();
  private final Dialect<V> dialect;
  private final Subqueries<V> subqueries;

  public SqlWriter(Dialect<V> dialect) {
    this.dialect = dialect;
    this.subqueries = new Subqueries<>(dialect);
  }

  public static TufaException unsupported(String what) {
    return new TufaException(
        ErrorCode.UNSUPPORTED, what + " is not supported. Write the query without it.");
  }

  public Subqueries<V> subqueries() {
    return subqueries;
  }

  /** A node's rows. The query does not say their order. */
  public Query<V> query(RelNode node) {
    return subqueries.query(write(node));
  }

  public Relation<V> write(RelNode node) {
    Optional<Relation<V>> own = dialect.relation(node, this);
    if (own.isPresent()) {
      return own.get();
    } else if (node instanceof TableScan scan) {
      Query<V> earlier =
          requireNonNull(recursions.get(Util.last(scan.getTable().getQualifiedName())));
      return subqueries.aliased(earlier.sql(), earlier.values());
    } else if (node instanceof Project project) {
      return project(project);
    } else if (node instanceof Filter filter) {
      Relation<V> input = write(filter.getInput());
      return subqueries.select(
          input,
          input.columns(),
          " WHERE " + dialect.condition(filter.getCondition(), expressions(filter, input)));
    } else if (node instanceof LogicalJoin join) {
      return join(join);
    } else if (node instanceof Correlate correlate) {
      return lateral(correlate);
    } else if (node instanceof Aggregate aggregate) {
      return aggregate(aggregate);
    } else if (node instanceof Sort sort) {
      return sort(sort);
    } else if (node instanceof SetOp set) {
      return subqueries.of(chain(set));
    } else if (node instanceof RepeatUnion recursion) {
      return recursion(recursion);
    }
    throw unsupported(node.getRelTypeName().replace("Logical", ""));
  }

  /** Writes a node's expressions over its input. */
  public ExpressionWriter<V> expressions(RelNode node, Relation<V> input) {
    node.getVariablesSet().forEach(variable -> outerRows.put(variable, input.columns()));
    return new ExpressionWriter<>(input, this, dialect);
  }

  /** An aggregate's input. Two keys of grouping sets that are one column underneath stay two. */
  public Relation<V> inputOf(Aggregate aggregate) {
    Relation<V> input = write(aggregate.getInput());
    return aggregate.getGroupType() == Aggregate.Group.SIMPLE
        ? input
        : subqueries.select(input, input.columns(), "");
  }

  /** The clause, with a space before it. */
  public String groupBy(Aggregate aggregate, Relation<V> input) {
    Function<ImmutableBitSet, String> keys =
        set -> input.columns(set).stream().map(dialect::sql).collect(joining(", "));
    if (aggregate.getGroupType() != Aggregate.Group.SIMPLE) {
      return aggregate.getGroupSets().stream()
          .map(set -> "(" + keys.apply(set) + ")")
          .collect(joining(", ", " GROUP BY GROUPING SETS (", ")"));
    }
    return " GROUP BY "
        + (aggregate.getGroupCount() == 0 ? "()" : keys.apply(aggregate.getGroupSet()));
  }

  /** The columns of the row that a subquery knows by this variable. */
  List<V> outerRow(CorrelationId variable) {
    return requireNonNull(outerRows.get(variable), "a subquery's outer row is unknown");
  }

  private Relation<V> project(Project project) {
    Relation<V> input = write(project.getInput());
    List<V> values = expressions(project, input).write(project.getProjects());
    return project.getProjects().stream().allMatch(RexInputRef.class::isInstance)
        ? new Relation<>(input.from(), values, input.order())
        : subqueries.select(input, values, "");
  }

  private Relation<V> join(Join join) {
    Relation<V> left = write(join.getLeft());
    Relation<V> right = write(join.getRight());
    var product =
        new Relation<>(
            "(%s CROSS JOIN %s)".formatted(left.from(), right.from()),
            concat(left.columns(), right.columns()));
    if (join.getJoinType() == JoinRelType.INNER && join.getCondition().isAlwaysTrue()) {
      return product;
    }
    String condition = dialect.condition(join.getCondition(), expressions(join, product));
    return new Relation<>(
        "(%s %s JOIN %s ON %s)".formatted(left.from(), join.getJoinType(), right.from(), condition),
        product.columns());
  }

  private Relation<V> lateral(Correlate correlate) {
    Relation<V> left = write(correlate.getLeft());
    outerRows.put(correlate.getCorrelationId(), left.columns());
    Relation<V> right = subqueries.of(query(correlate.getRight()));
    return new Relation<>(
        "(%s %s JOIN LATERAL %s ON true)"
            .formatted(left.from(), correlate.getJoinType(), right.from()),
        concat(left.columns(), right.columns()));
  }

  private Relation<V> aggregate(Aggregate aggregate) {
    Relation<V> input = inputOf(aggregate);
    ExpressionWriter<V> writer = expressions(aggregate, input);
    List<V> calls =
        aggregate.getAggCallList().stream()
            .map(call -> dialect.aggregate(writer.parts(call, aggregate.getInput())))
            .toList();
    return subqueries.select(
        input.unordered(),
        concat(input.columns(aggregate.getGroupSet()), calls),
        groupBy(aggregate, input));
  }

  private Relation<V> sort(Sort sort) {
    Relation<V> input = write(sort.getInput());
    List<SortKey<V>> keys = input.keys(sort.getCollation());
    var sorted =
        new Relation<>(input.from(), input.columns(), keys.isEmpty() ? input.order() : keys);
    ExpressionWriter<V> writer = expressions(sort, input);
    String limits =
        (sort.fetch == null ? "" : " LIMIT " + dialect.sql(writer.write(sort.fetch)))
            + (sort.offset == null ? "" : " OFFSET " + dialect.sql(writer.write(sort.offset)));
    if (limits.isEmpty() && !dialect.keepsOrder()) {
      return sorted;
    }
    return subqueries.select(
        dialect.keepsOrder() ? input : sorted,
        input.columns(),
        SortKey.orderBy(sorted.order(), dialect) + limits);
  }

  /** A subquery for each link would overflow DuckDB's stack, which ends the process. */
  private Query<V> chain(SetOp set) {
    List<Query<V>> operands =
        dialect.aligned(
            set,
            set.getInputs().stream()
                .map(input -> input instanceof SetOp inner ? chain(inner) : query(input))
                .toList(),
            subqueries);
    boolean goesOn = set.getInput(0) instanceof SetOp first && first.kind == set.kind;
    return new Query<>(
        IntStream.range(0, operands.size())
            .mapToObj(
                i -> i == 0 && goesOn ? operands.get(i).sql() : "(" + operands.get(i).sql() + ")")
            .collect(joining(" " + set.kind + (set.all ? " ALL " : " "))),
        operands.get(0).values());
  }

  private Relation<V> recursion(RepeatUnion union) {
    var spool = (TableSpool) union.getIterativeRel();
    String name = subqueries.newName("recursion");
    Query<V> seed = query(union.getSeedRel().getInput(0));
    recursions.put(
        Util.last(spool.getTable().getQualifiedName()), new Query<>(name, seed.values()));
    return subqueries.of(
        new Query<>(
            "WITH RECURSIVE %s AS (%s UNION %s%s) SELECT * FROM %1$s"
                .formatted(
                    name, seed.sql(), union.all ? "ALL " : "", query(spool.getInput()).sql()),
            seed.values()));
  }

  private List<V> concat(List<V> first, List<V> second) {
    return ImmutableList.<V>builder().addAll(first).addAll(second).build();
  }
}
