package dev.tufa.duckdb.sql;

import static java.util.stream.Collectors.joining;

import dev.tufa.core.Names;
import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.engine.StoredRows;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.semantic.Shown;
import dev.tufa.planner.sql.Aggregation;
import dev.tufa.planner.sql.Dialect;
import dev.tufa.planner.sql.ExpressionWriter;
import dev.tufa.planner.sql.Query;
import dev.tufa.planner.sql.Relation;
import dev.tufa.planner.sql.SortKey;
import dev.tufa.planner.sql.SqlWriter;
import dev.tufa.planner.sql.Subqueries;
import dev.tufa.planner.sql.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.Util;

/** DuckDB types and coerces by itself, so a value is only its text. */
record DuckDbDialect(Function<Table, String> tables) implements Dialect<String> {
  @Override
  public String sql(String value) {
    return value;
  }

  @Override
  public String column(String value, String name) {
    return name;
  }

  @Override
  public String sortKey(String value) {
    return value;
  }

  @Override
  public boolean keepsOrder() {
    return true;
  }

  @Override
  public Optional<Relation<String>> relation(RelNode node, SqlWriter<String> plans) {
    Subqueries<String> subqueries = plans.subqueries();
    if (node instanceof TableScan scan) {
      return scan.getTable()
          .maybeUnwrap(Table.class)
          .map(table -> subqueries.aliased(tables.apply(table), names(node)));
    } else if (node instanceof StoredRows stored) {
      return Optional.of(stored(stored, subqueries));
    } else if (node instanceof Values values) {
      return Optional.of(subqueries.of(new Query<>(values(values), names(node))));
    } else if (node instanceof Uncollect unnest) {
      Relation<String> lists = plans.write(unnest.getInput());
      return Optional.of(subqueries.select(lists, items(unnest, lists.columns()), ""));
    }
    return Optional.empty();
  }

  @Override
  public List<Query<String>> aligned(
      SetOp set, List<Query<String>> operands, Subqueries<String> subqueries) {
    return operands;
  }

  @Override
  public String literal(RexLiteral literal) {
    return Spelling.literal(literal);
  }

  @Override
  public String field(String struct, String name) {
    return "(" + struct + ")." + Names.quoted(name);
  }

  @Override
  public String call(RexCall call, ExpressionWriter<String> writer) {
    List<String> operands = writer.write(call.getOperands());
    if (!(call.getOperator() instanceof EngineFunction function)) {
      return CallSpelling.calciteCall(call, operands);
    }
    String value = CallSpelling.engineCall(function, operands);
    return Shown.isOfTextColumn(call)
        ? Shown.quickly("CAST(" + writer.write(Shown.bare(call)) + " AS VARCHAR)", value)
        : value;
  }

  @Override
  public String subquery(RexSubQuery call, ExpressionWriter<String> writer) {
    String query = "(" + writer.plans().query(call.rel).sql() + ")";
    String left = "(" + String.join(", ", writer.write(call.getOperands())) + ")";
    return switch (call.getKind()) {
      case SCALAR_QUERY -> query;
      case EXISTS -> "(EXISTS " + query + ")";
      case ARRAY_QUERY_CONSTRUCTOR -> "ARRAY" + query;
      case IN -> "(" + left + " IN " + query + ")";
      case SOME, ALL -> "(" + left + " " + call.getOperator().getName() + " " + query + ")";
      default -> throw SqlWriter.unsupported(call.getOperator().getName());
    };
  }

  @Override
  public String condition(RexNode condition, ExpressionWriter<String> writer) {
    return writer.write(condition);
  }

  @Override
  public String aggregate(Aggregation<String> call) {
    return CallSpelling.function(call, SortKey.orderBy(call.order(), this))
        + call.filter().map(filter -> " FILTER (WHERE " + filter + ")").orElse("");
  }

  @Override
  public String window(Aggregation<String> call, Window<String> window) {
    RexWindowExclusion exclusion = window.frame().getExclude();
    return CallSpelling.function(call, call.ignoresNulls() ? " IGNORE NULLS" : "")
        + " OVER ("
        + window.partitionBy(this)
        + SortKey.orderBy(window.order(), this)
        + window.between(this::sql)
        + (exclusion == RexWindowExclusion.EXCLUDE_NO_OTHER ? "" : " " + exclusion)
        + ")";
  }

  private static List<String> names(RelNode node) {
    return node.getRowType().getFieldNames();
  }

  private static Relation<String> stored(StoredRows stored, Subqueries<String> subqueries) {
    Relation<String> rows = subqueries.aliased(stored.name(), Util.skipLast(names(stored)));
    List<String> values = new ArrayList<>(rows.columns());
    values.add(subqueries.lastAlias() + ".rowid");
    // A table has no column of a bare NULL's type, and makes it an INTEGER.
    stored.getRowType().getFieldList().stream()
        .filter(field -> field.getType().getSqlTypeName() == SqlTypeName.NULL)
        .forEach(field -> values.set(field.getIndex(), "NULL"));
    return subqueries.select(rows, values, "");
  }

  private static String values(Values values) {
    if (values.getTuples().isEmpty()) {
      return values.getRowType().getFieldList().stream()
          .map(field -> Spelling.typedNull(field.getType()))
          .collect(joining(", ", "SELECT ", " WHERE false"));
    }
    return values.getTuples().stream()
        .map(row -> row.stream().map(Spelling::literal).collect(joining(", ", "(", ")")))
        .collect(joining(", ", "VALUES ", ""));
  }

  private List<String> items(Uncollect unnest, List<String> lists) {
    List<String> values = new ArrayList<>();
    for (RelDataTypeField list : unnest.getInput().getRowType().getFieldList()) {
      String item = "unnest(" + lists.get(list.getIndex()) + ")";
      RelDataType type = list.getType().getComponentType();
      if (type != null && type.isStruct()) {
        type.getFieldNames().forEach(name -> values.add(field(item, name)));
      } else {
        values.add(item);
      }
    }
    if (unnest.withOrdinality) {
      values.add(
          lists.stream()
              .map(list -> "len(" + list + ")")
              .collect(joining(", ", "unnest(generate_series(1, greatest(", ")))")));
    }
    return values;
  }
}
