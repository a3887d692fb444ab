package dev.tufa.duckdb.sql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import dev.tufa.core.Names;
import dev.tufa.planner.engine.StoredRows;
import dev.tufa.planner.engine.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.Util;

/**
 * Writes a classical plan as one query.
 *
 * <p>Calcite's own converter merges clauses and reuses names, and gets some queries wrong in doing
 * so. This one writes a subquery for each node, with a new alias and positional column names, and
 * leaves the tidying to DuckDB. Only joins are written side by side, because DuckDB does not
 * reorder them across a subquery.
 */
public final class SqlWriter {
  private final Map<CorrelationId, List<String>> outerRows = new HashMap<>();
  private final Map<String, String> recursions = new HashMap<>();
  private final Function<Table, String> tables;
  private int aliases;

  private SqlWriter(Function<Table, String> tables) {
    this.tables = tables;
  }

  /** The function says what stands after FROM for a table. */
  public static String query(RelNode plan, Function<Table, String> tables) {
    return new SqlWriter(tables).write(plan).query();
  }

  /** A query that has the type of a call whose input references stand for typed columns. */
  public static String probe(RexCall call) {
    List<String> values = new ArrayList<>(Collections.nCopies(call.getOperands().size(), "NULL"));
    for (RexNode operand : call.getOperands()) {
      if (operand instanceof RexInputRef column) {
        values.set(column.getIndex(), Spelling.typedNull(column.getType()));
      }
    }
    // Columns, because DuckDB would fold a call on a constant NULL into a NULL of no type.
    var writer = new SqlWriter(Table::sql);
    Relation row =
        writer.subquery(
            "VALUES (" + (values.isEmpty() ? "1" : String.join(", ", values)) + ")", values.size());
    List<String> columns =
        IntStream.range(0, values.size())
            .mapToObj(i -> values.get(i).equals("NULL") ? "NULL" : row.columns().get(i))
            .toList();
    String value = new ExpressionWriter(columns, writer).write(call);
    return row.select(List.of(call.getOperator().isAggregator() ? value + " OVER ()" : value), "");
  }

  Relation write(RelNode node) {
    if (node instanceof TableScan scan) {
      Table table = scan.getTable().unwrap(Table.class);
      return aliased(
          table != null
              ? tables.apply(table)
              : requireNonNull(recursions.get(Util.last(scan.getTable().getQualifiedName()))),
          width(node));
    } else if (node instanceof StoredRows stored) {
      return stored(stored);
    } else if (node instanceof Values values) {
      return values(values);
    } else if (node instanceof Project project) {
      return project(project);
    } else if (node instanceof Filter filter) {
      Relation input = write(filter.getInput());
      return select(
          input,
          input.columns(),
          " WHERE " + expressions(filter, input.columns()).write(filter.getCondition()));
    } else if (node instanceof LogicalJoin join) {
      return join(join);
    } else if (node instanceof Correlate correlate) {
      return lateral(correlate);
    } else if (node instanceof Aggregate aggregate) {
      return aggregate(aggregate);
    } else if (node instanceof Sort sort) {
      return sort(sort);
    } else if (node instanceof SetOp set) {
      return subquery(chain(set), width(set));
    } else if (node instanceof RepeatUnion recursion) {
      return recursion(recursion);
    } else if (node instanceof Uncollect unnest) {
      return unnest(unnest);
    }
    throw Spelling.unsupported(node.getRelTypeName().replace("Logical", ""));
  }

  /** The columns of the row that a subquery knows by this variable. */
  List<String> outerRow(CorrelationId variable) {
    return requireNonNull(outerRows.get(variable), "a subquery's outer row is unknown");
  }

  private ExpressionWriter expressions(RelNode node, List<String> columns) {
    node.getVariablesSet().forEach(variable -> outerRows.put(variable, columns));
    return new ExpressionWriter(columns, this);
  }

  private Relation stored(StoredRows stored) {
    Relation rows = aliased(stored.name(), width(stored) - 1);
    List<String> values =
        new ArrayList<>(concat(rows.columns(), List.of("t" + aliases + ".rowid")));
    // A table has no column of a bare NULL's type, and makes it an INTEGER.
    stored.getRowType().getFieldList().stream()
        .filter(field -> field.getType().getSqlTypeName() == SqlTypeName.NULL)
        .forEach(field -> values.set(field.getIndex(), "NULL"));
    return select(rows, values, "");
  }

  private Relation values(Values values) {
    if (values.getTuples().isEmpty()) {
      List<String> nulls =
          values.getRowType().getFieldList().stream()
              .map(field -> Spelling.typedNull(field.getType()))
              .toList();
      return subquery("SELECT " + String.join(", ", nulls) + " WHERE false", width(values));
    }
    return subquery(
        values.getTuples().stream()
            .map(row -> row.stream().map(Spelling::literal).collect(joining(", ", "(", ")")))
            .collect(joining(", ", "VALUES ", "")),
        width(values));
  }

  private Relation project(Project project) {
    Relation input = write(project.getInput());
    List<String> values = expressions(project, input.columns()).write(project.getProjects());
    return project.getProjects().stream().allMatch(RexInputRef.class::isInstance)
        ? new Relation(input.from(), values)
        : select(input, values, "");
  }

  private Relation join(Join join) {
    Relation left = write(join.getLeft());
    Relation right = write(join.getRight());
    List<String> columns = concat(left.columns(), right.columns());
    return new Relation(
        join.getJoinType() == JoinRelType.INNER && join.getCondition().isAlwaysTrue()
            ? "(%s CROSS JOIN %s)".formatted(left.from(), right.from())
            : "(%s %s JOIN %s ON %s)"
                .formatted(
                    left.from(),
                    join.getJoinType(),
                    right.from(),
                    expressions(join, columns).write(join.getCondition())),
        columns);
  }

  private Relation lateral(Correlate correlate) {
    Relation left = write(correlate.getLeft());
    outerRows.put(correlate.getCorrelationId(), left.columns());
    Relation right = subquery(write(correlate.getRight()).query(), width(correlate.getRight()));
    return new Relation(
        "(%s %s JOIN LATERAL %s ON true)"
            .formatted(left.from(), correlate.getJoinType(), right.from()),
        concat(left.columns(), right.columns()));
  }

  private Relation aggregate(Aggregate aggregate) {
    Relation input = write(aggregate.getInput());
    String groups;
    if (aggregate.getGroupType() == Aggregate.Group.SIMPLE) {
      groups =
          aggregate.getGroupCount() == 0
              ? "()"
              : String.join(", ", input.columns(aggregate.getGroupSet()));
    } else {
      // Two keys that are the same column underneath must stay two.
      Relation keys = select(input, input.columns(), "");
      groups =
          aggregate.getGroupSets().stream()
              .map(set -> "(" + String.join(", ", keys.columns(set)) + ")")
              .collect(joining(", ", "GROUPING SETS (", ")"));
      input = keys;
    }
    var writer = new ExpressionWriter(input.columns(), this);
    List<String> calls =
        aggregate.getAggCallList().stream()
            .map(call -> writer.write(call, aggregate.getInput()))
            .toList();
    return select(
        input, concat(input.columns(aggregate.getGroupSet()), calls), " GROUP BY " + groups);
  }

  private Relation sort(Sort sort) {
    Relation input = write(sort.getInput());
    var writer = new ExpressionWriter(input.columns(), this);
    return select(
        input,
        input.columns(),
        writer.orderBy(sort.getCollation())
            + (sort.fetch == null ? "" : " LIMIT " + writer.write(sort.fetch))
            + (sort.offset == null ? "" : " OFFSET " + writer.write(sort.offset)));
  }

  /** A subquery for each link would overflow DuckDB's stack, which ends the process. */
  private String chain(SetOp set) {
    List<String> parts = new ArrayList<>();
    for (RelNode input : set.getInputs()) {
      if (input instanceof SetOp inner) {
        boolean goesOn = parts.isEmpty() && inner.kind == set.kind;
        parts.add(goesOn ? chain(inner) : "(" + chain(inner) + ")");
      } else {
        parts.add("(" + write(input).query() + ")");
      }
    }
    return String.join(" " + set.kind + (set.all ? " ALL " : " "), parts);
  }

  private Relation recursion(RepeatUnion union) {
    var spool = (TableSpool) union.getIterativeRel();
    String name = "recursion" + ++aliases;
    String seed = write(union.getSeedRel().getInput(0)).query();
    recursions.put(Util.last(spool.getTable().getQualifiedName()), name);
    return subquery(
        "WITH RECURSIVE %s AS (%s UNION %s%s) SELECT * FROM %1$s"
            .formatted(name, seed, union.all ? "ALL " : "", write(spool.getInput()).query()),
        width(union));
  }

  private Relation unnest(Uncollect unnest) {
    Relation lists = write(unnest.getInput());
    List<String> values = new ArrayList<>();
    for (RelDataTypeField list : unnest.getInput().getRowType().getFieldList()) {
      String item = "unnest(" + lists.columns().get(list.getIndex()) + ")";
      RelDataType type = list.getType().getComponentType();
      if (type != null && type.isStruct()) {
        type.getFieldNames().forEach(field -> values.add("(" + item + ")." + Names.quoted(field)));
      } else {
        values.add(item);
      }
    }
    if (unnest.withOrdinality) {
      values.add(
          lists.columns().stream()
              .map(list -> "len(" + list + ")")
              .collect(joining(", ", "unnest(generate_series(1, greatest(", ")))")));
    }
    return select(lists, values, "");
  }

  private Relation select(Relation input, List<String> values, String clauses) {
    return subquery(input.select(values, clauses), values.size());
  }

  private Relation subquery(String query, int width) {
    return aliased("(" + query + ")", width);
  }

  private Relation aliased(String source, int width) {
    String alias = "t" + ++aliases;
    List<String> names = IntStream.range(0, width).mapToObj(i -> "c" + i).toList();
    return new Relation(
        source + " AS " + alias + (width == 0 ? "" : "(" + String.join(", ", names) + ")"),
        names.stream().map(name -> alias + "." + name).toList());
  }

  private static int width(RelNode node) {
    return node.getRowType().getFieldCount();
  }

  private static List<String> concat(List<String> first, List<String> second) {
    return ImmutableList.<String>builder().addAll(first).addAll(second).build();
  }
}
