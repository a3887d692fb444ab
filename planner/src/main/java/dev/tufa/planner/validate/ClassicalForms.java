package dev.tufa.planner.validate;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Names;
import dev.tufa.core.TufaException;
import dev.tufa.grammar.Syntax;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Engine.FunctionKind;
import dev.tufa.planner.engine.EngineAggregate;
import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.engine.EngineFunction.Form;
import dev.tufa.planner.parse.SqlText;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.calcite.sql.fun.SqlLiteralChainOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.fun.SqlTrimFunction;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;

/** Turns SQL's many spellings of a call into {@link EngineOperator}s. */
final class ClassicalForms {
  private static final ImmutableSet<SqlOperator> INFIX =
      ImmutableSet.of(
          SqlStdOperatorTable.PLUS,
          SqlStdOperatorTable.MINUS,
          SqlStdOperatorTable.MULTIPLY,
          SqlStdOperatorTable.DIVIDE,
          SqlStdOperatorTable.PERCENT_REMAINDER,
          Syntax.CONCAT,
          Syntax.POWER,
          Syntax.JSON_TEXT);

  private static final ImmutableSet<SqlKind> OF_SUBQUERY =
      ImmutableSet.of(SqlKind.EXISTS, SqlKind.IN, SqlKind.NOT_IN, SqlKind.SOME, SqlKind.ALL);

  private static final int MOST_SELECTED_ROWS = 50;

  private final SqlText text;
  private final Engine engine;
  private final Now now;

  ClassicalForms(SqlText text, Engine engine, Now now) {
    this.now = now;
    this.text = text;
    this.engine = engine;
  }

  /** Lowers a call whose operands are lowered already. */
  SqlNode lower(SqlCall call) {
    SqlOperator operator = call.getOperator();
    List<SqlNode> operands = call.getOperandList();
    var calls = new Calls(call.getParserPosition());
    if (call.isA(OF_SUBQUERY) && Util.last(operands).getKind() == SqlKind.VALUES) {
      // Calcite cannot type a bare VALUES here.
      return operator.createCall(
          call.getParserPosition(),
          ImmutableList.<SqlNode>builder()
              .addAll(Util.skipLast(operands))
              .add(asQuery(calls, (SqlCall) Util.last(operands)))
              .build());
    } else if (operator instanceof SqlUnresolvedFunction) {
      return function(call, operands);
    } else if (INFIX.contains(operator)) {
      return calls.make(Form.INFIX, operator.getName(), operands);
    } else if (operator.equals(Syntax.CAST)) {
      return calls.cast(call.operand(0), Calls.typeName(call.operand(1)));
    } else if (operator.equals(Syntax.INTERVAL)) {
      return interval(calls, call.operand(0), call.<SqlLiteral>operand(1).getValueAs(String.class));
    } else if (operator.equals(SqlStdOperatorTable.SUBSTRING)) {
      return calls.make(Form.CALL, "substring", operands);
    }
    return switch (call.getKind()) {
      case CAST -> calls.cast(call.operand(0), Calls.typeName(call.operand(1)));
      case SAFE_CAST ->
          calls.make(Form.TRY_CAST, Calls.typeName(call.operand(1)), operands.subList(0, 1));
      case MINUS_PREFIX, PLUS_PREFIX -> calls.make(Form.PREFIX, operator.getName(), operands);
      case LIKE, SIMILAR -> like(calls, (SqlLikeOperator) operator, operands);
      case BETWEEN ->
          calls.make(
              Form.BETWEEN,
              ((SqlBetweenOperator) operator).isNegated() ? "NOT BETWEEN" : "BETWEEN",
              operands);
      case IN, NOT_IN ->
          call.operand(1) instanceof SqlNodeList values
              ? calls.make(
                  Form.IN,
                  operator.getName(),
                  ImmutableList.<SqlNode>builder().add(operands.get(0)).addAll(values).build())
              : call;
      case SOME, ALL ->
          call.operand(1) instanceof SqlNodeList list && list.size() == 1
              ? operator.createCall(
                  call.getParserPosition(), operands.get(0), elements(list.get(0), "element"))
              : call;
      case UNNEST ->
          operands.size() == 1
              ? operator.createCall(call.getParserPosition(), orEmpty(operands.get(0)))
              : call;
      case ITEM -> calls.make(Form.INDEX, "[]", operands);
      // Left as a name, the field would be taken for a column in ORDER BY.
      case DOT ->
          call.operand(1) instanceof SqlIdentifier field && field.isSimple()
              ? calls.make(
                  Form.INDEX, "[]", List.of(operands.get(0), calls.string(field.getSimple())))
              : call;
      case ARRAY_VALUE_CONSTRUCTOR -> calls.make(Form.CALL, "list_value", operands);
      case EXTRACT ->
          calls.call(
              "date_part",
              calls.string(call.<SqlIntervalQualifier>operand(0).timeFrameName),
              call.operand(1));
      case POSITION -> calls.call("strpos", call.operand(1), call.operand(0));
      case TRIM -> trim(calls, call);
      case STRING_AGG, ARRAY_AGG -> orderedAggregate(call);
      case WITHIN_GROUP -> withinGroup(call);
      case LITERAL_CHAIN -> SqlLiteralChainOperator.concatenateOperands(call);
      case COLLECTION_TABLE -> listAsTable(call.operand(0));
      case JDBC_FN -> new JdbcEscapes(text, now).lower(call);
      default -> call;
    };
  }

  /** Calcite loses the outer row of a VALUES that reads it, so a short one becomes SELECTs. */
  private static SqlNode asQuery(Calls calls, SqlCall values) {
    if (values.operandCount() > MOST_SELECTED_ROWS) {
      return calls.selectAll(values);
    }
    SqlParserPos position = values.getParserPosition();
    return values.getOperandList().stream()
        .map(
            row -> {
              var select = (SqlSelect) calls.selectAll(values);
              select.setFrom(null);
              select.setSelectList(new SqlNodeList(((SqlCall) row).getOperandList(), position));
              return (SqlNode) select;
            })
        .reduce((some, next) -> SqlStdOperatorTable.UNION_ALL.createCall(position, some, next))
        .orElseThrow();
  }

  private SqlNode function(SqlCall call, List<SqlNode> operands) {
    String name = call.getOperator().getName().toLowerCase(Locale.ROOT);
    Optional<SqlNode> time =
        operands.isEmpty() ? now.value(name, call.getParserPosition()) : Optional.empty();
    if (time.isPresent()) {
      return time.get();
    } else if (name.equals("date") && operands.size() == 1) {
      return new Calls(call.getParserPosition()).cast(operands.get(0), "DATE");
    }
    SqlOperator operator =
        switch (name) {
          case "count" -> SqlStdOperatorTable.COUNT;
          case "grouping", "grouping_id" -> SqlStdOperatorTable.GROUPING;
          // These take their values from WITHIN GROUP, which is lowered next.
          case "percentile_cont", "percentile_disc" -> new EngineAggregate(name);
          default -> engineFunction(name, call);
        };
    return operator.createCall(call.getFunctionQuantifier(), call.getParserPosition(), operands);
  }

  private SqlOperator engineFunction(String name, SqlCall call) {
    FunctionKind kind = engine.functions().get(name);
    if (kind == null) {
      String advice =
          name.equals("unnest")
              ? "Write FROM t, UNNEST(t.list) AS u(item)."
              : Names.didYouMean(
                      name, Sets.union(SemanticForms.FUNCTIONS, engine.functions().keySet()))
                  + "Tufa has DuckDB's functions, except those that read files or settings.";
      throw text.error(
          ErrorCode.INVALID_QUERY,
          "There is no function '%s'. %s".formatted(call.getOperator().getName(), advice),
          call.getParserPosition());
    }
    if (kind != FunctionKind.AGGREGATE && call.getFunctionQuantifier() != null) {
      throw unsupported(call, "Only an aggregate function takes DISTINCT.");
    }
    return switch (kind) {
      case SCALAR -> new EngineFunction(Form.CALL, name);
      case VOLATILE -> EngineFunction.volatileCall(name);
      case AGGREGATE -> new EngineAggregate(name);
    };
  }

  /** {@code FROM generate_series(1, 3)}, by way of the function of that name that makes a list. */
  private SqlNode listAsTable(SqlCall call) {
    String name = call.getOperator().getName();
    if (!name.matches("generate_series|range")) {
      throw unsupported(
          call, "The only functions that can stand in FROM are generate_series, range and UNNEST.");
    }
    return elements(call, name);
  }

  /** A query for a list's elements, as one column. */
  private static SqlNode elements(SqlNode list, String name) {
    SqlParserPos position = list.getParserPosition();
    var alias = new SqlIdentifier(name, position);
    SqlNode from =
        SqlStdOperatorTable.AS.createCall(
            position, SqlStdOperatorTable.UNNEST.createCall(position, orEmpty(list)), alias, alias);
    return new Calls(position).selectAll(from);
  }

  /** A parameter is NULL until it has a value, and Calcite unnests only what is typed as a list. */
  private static SqlNode orEmpty(SqlNode list) {
    return SqlUtil.isNullLiteral(list, false)
        ? new Calls(list.getParserPosition()).call("list_value")
        : list;
  }

  static SqlNode interval(Calls calls, SqlNode amount, String unit) {
    if (unit.isEmpty()) {
      return calls.cast(amount, "INTERVAL");
    }
    String plural =
        switch (unit.toLowerCase(Locale.ROOT)) {
          case "century" -> "centuries";
          case "millennium", "millennia" -> "millennia";
          default -> unit.toLowerCase(Locale.ROOT).replaceFirst("s?$", "s");
        };
    SqlNode number = calls.cast(amount, "DOUBLE");
    return calls.call(
        "to_" + plural,
        plural.matches("(milli)?seconds")
            ? number
            : calls.cast(calls.call("trunc", number), "INTEGER"));
  }

  private static SqlNode like(Calls calls, SqlLikeOperator operator, List<SqlNode> operands) {
    if (operands.size() == 2) {
      return calls.make(Form.INFIX, operator.getName(), operands);
    }
    return calls.make(
        Form.CALL,
        operator.getName().toLowerCase(Locale.ROOT).replace(' ', '_') + "_escape",
        operands);
  }

  private static SqlNode trim(Calls calls, SqlCall call) {
    String name =
        switch (call.<SqlLiteral>operand(0).getValueAs(SqlTrimFunction.Flag.class)) {
          case BOTH -> "trim";
          case LEADING -> "ltrim";
          case TRAILING -> "rtrim";
        };
    // Calcite fills in a plain space, at the call's own position. The engine's default is any
    // space.
    return call.operand(1).getParserPosition().equals(call.getParserPosition())
        ? calls.call(name, call.<SqlNode>operand(2))
        : calls.call(name, call.operand(2), call.operand(1));
  }

  /** {@code STRING_AGG(x, ',' ORDER BY y)}, whose order Calcite carries in WITHIN GROUP. */
  private SqlNode orderedAggregate(SqlCall call) {
    List<SqlNode> operands = call.getOperandList();
    if (!(Util.last(operands) instanceof SqlNodeList order)) {
      return function(call, operands);
    }
    return SqlStdOperatorTable.WITHIN_GROUP.createCall(
        call.getParserPosition(), function(call, Util.skipLast(operands)), order);
  }

  private SqlNode withinGroup(SqlCall call) {
    SqlCall aggregate = call.operand(0);
    String name = aggregate.getOperator().getName();
    if (!name.matches("percentile_(cont|disc)|mode")) {
      return call;
    }
    SqlNodeList order = call.operand(1);
    if (order.size() != 1
        || order
            .get(0)
            .isA(EnumSet.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST))) {
      throw unsupported(call, "Order " + name + " by one expression, ascending.");
    }
    return new EngineAggregate(name.replace("percentile", "quantile"))
        .createCall(
            call.getParserPosition(),
            ImmutableList.<SqlNode>builder()
                .add(order.get(0))
                .addAll(aggregate.getOperandList())
                .build());
  }

  private TufaException unsupported(SqlCall call, String message) {
    return text.error(ErrorCode.UNSUPPORTED, message, call.getParserPosition());
  }
}
