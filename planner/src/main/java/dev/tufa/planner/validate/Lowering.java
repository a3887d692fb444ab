package dev.tufa.planner.validate;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.ErrorCode;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.parse.SqlText;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a syntax tree for the validator. Queries, logic and comparisons stay Calcite's; semantic
 * syntax becomes {@link SemanticFunction}s, and every other call becomes the engine's.
 */
final class Lowering extends SqlShuttle {
  private final Now now = new Now(Instant.now());
  private final SqlText text;
  private final Parameters parameters;
  private final ClassicalForms classical;
  private final SemanticForms semantic;
  private final Set<String> aliases = new TreeSet<>();

  /** Without {@code subjects}, semantic calls are about NULL, and their columns need not exist. */
  Lowering(SqlText text, Parameters parameters, Engine engine, boolean subjects) {
    this.text = text;
    this.parameters = parameters;
    this.classical = new ClassicalForms(text, engine, now);
    this.semantic =
        new SemanticForms(
            new Operands(
                text,
                parameters,
                subjects
                    ? this::lower
                    : subject -> SqlLiteral.createNull(subject.getParserPosition()),
                this::lower));
  }

  SqlNode lower(SqlNode node) {
    return requireNonNull(node.accept(this));
  }

  Parameters parameters() {
    return parameters;
  }

  /** The names that the statement gives to its own columns and tables. */
  Set<String> aliases() {
    return aliases;
  }

  @Override
  public SqlNode visit(SqlCall call) {
    return call.getKind() == SqlKind.AS
        ? alias(call)
        : semantic
            .lower(call)
            .orElseGet(() -> classical.lower((SqlCall) requireNonNull(super.visit(prepare(call)))));
  }

  @Override
  public SqlNode visit(SqlDynamicParam parameter) {
    return parameters.value(parameter);
  }

  @Override
  public SqlNode visit(SqlIdentifier name) {
    return Now.isKeyword(name)
        ? now.value(name.getSimple(), name.getParserPosition()).orElseThrow()
        : name;
  }

  /** JDBC's escapes, such as {@code {d '2026-01-31'}}. */
  @Override
  public SqlNode visit(SqlLiteral literal) {
    if (!(literal.getValue() instanceof DateString
        || literal.getValue() instanceof TimeString
        || literal.getValue() instanceof TimestampString)) {
      return literal;
    }
    var calls = new Calls(literal.getParserPosition());
    return calls.cast(
        calls.string(String.valueOf(literal.getValue())), literal.getTypeName().name());
  }

  private SqlNode alias(SqlCall call) {
    List<SqlNode> operands = new ArrayList<>(call.getOperandList());
    Util.skip(operands).forEach(alias -> aliases.add(alias.toString()));
    operands.set(0, lower(operands.get(0)));
    return call.getOperator().createCall(call.getParserPosition(), operands);
  }

  /** What has to happen to a call before its operands are lowered. */
  private SqlCall prepare(SqlCall call) {
    if (call instanceof SqlSelect select) {
      var named = (SqlSelect) select.clone(select.getParserPosition());
      Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      List<SqlNode> items =
          select.getSelectList().stream().map(item -> named(item, taken)).toList();
      named.setSelectList(new SqlNodeList(items, select.getSelectList().getParserPosition()));
      return named;
    } else if (call instanceof SqlOrderBy order) {
      return new SqlOrderBy(
          order.getParserPosition(),
          order.query,
          order.orderList,
          count(order.offset),
          count(order.fetch));
    } else if (call instanceof SqlWithItem item) {
      aliases.add(item.name.getSimple());
    } else if (call.getKind() == SqlKind.AND || call.getKind() == SqlKind.OR) {
      return balanced(call);
    }
    return call;
  }

  /**
   * Names an expression by its text, where Calcite would say EXPR$0. A repeated name gets a number,
   * as it does under {@code *}, so that a tool can wrap any query in another.
   */
  private SqlNode named(SqlNode item, Set<String> taken) {
    if (item instanceof SqlIdentifier column && column.isStar()) {
      return item;
    }
    SqlParserPos position = item.getParserPosition();
    String given = SqlValidatorUtil.alias(item);
    String name =
        SqlValidatorUtil.uniquify(
            given == null ? text.at(position) : given, taken, SqlValidatorUtil.EXPR_SUGGESTER);
    boolean keepsName =
        name.equals(given) && !(item instanceof SqlIdentifier column && Now.isKeyword(column));
    return keepsName
        ? item
        : SqlStdOperatorTable.AS.createCall(
            position, SqlUtil.stripAs(item), new SqlIdentifier(name, position));
  }

  private @Nullable SqlNode count(@Nullable SqlNode rows) {
    if (rows == null) {
      return null;
    }
    SqlNode literal =
        parameters.literal(rows, SqlLiteral.createExactNumeric("0", SqlParserPos.ZERO));
    if (!(literal instanceof SqlNumericLiteral number && number.isInteger())) {
      throw text.error(
          ErrorCode.INVALID_QUERY,
          "A count of rows must be a whole number, 0 or more.",
          rows.getParserPosition());
    }
    return literal;
  }

  /** Tools write thousands of ORs in a row, which as a chain would overflow the stack. */
  private static SqlCall balanced(SqlCall chain) {
    return (SqlCall) halves(chain.getOperator(), Expansion.linksOf(chain));
  }

  private static SqlNode halves(SqlOperator operator, List<SqlNode> operands) {
    int middle = operands.size() / 2;
    return middle == 0
        ? operands.get(0)
        : operator.createCall(
            SqlParserPos.sum(operands),
            halves(operator, operands.subList(0, middle)),
            halves(operator, Util.skip(operands, middle)));
  }
}
