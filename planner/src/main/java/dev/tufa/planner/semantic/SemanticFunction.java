package dev.tufa.planner.semantic;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeTransforms;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Util;

/**
 * A call that needs a model. Its first operands are texts, which are NULL if blank. Then comes the
 * instruction, as a literal that may be empty, and last any details.
 */
public final class SemanticFunction extends SqlFunction {
  /** What is asked, and what its details are. */
  public enum Job {
    MEANS,
    /** In an outer join, the side that it keeps. */
    MATCHES,
    /** The labels, or one ARRAY of the query that gives them. */
    CLASSIFY,
    /** The number of groups, or 0. */
    CLUSTER,
    /** The type's name. It gives the value's text, to be cast. */
    INFER,
    SCORE,
    /**
     * How many rows a LIMIT keeps, and whether they are the highest. Others' scores may be NULL.
     */
    TOP_SCORE,
    /** Its text is a JSON array of a group's texts. */
    SUMMARIZE,
    /**
     * Its text is a group's sample, and its instruction the condition as EXPLAIN shows it. The
     * details are the condition and the sample size.
     */
    ESTIMATE_COUNT,
    RESOLVE,
    SIMILARITY,
    /** As for TOP_SCORE. */
    TOP_SIMILARITY,
    /** The name of a row's type. It gives a JSON array, and ignores its text. */
    ACQUIRE,
    COMPLETE
  }

  public static final SemanticFunction MEANS = of(Job.MEANS, 1, SqlTypeName.BOOLEAN);
  public static final SemanticFunction MATCHES = of(Job.MATCHES, 2, SqlTypeName.BOOLEAN);
  public static final SemanticFunction CLASSIFY = of(Job.CLASSIFY, 1, SqlTypeName.VARCHAR);
  public static final SemanticFunction CLUSTER = of(Job.CLUSTER, 1, SqlTypeName.VARCHAR);
  public static final SemanticFunction INFER = of(Job.INFER, 1, SqlTypeName.VARCHAR);
  public static final SemanticFunction SCORE = of(Job.SCORE, 1, SqlTypeName.DOUBLE);
  public static final SemanticFunction TOP_SCORE = of(Job.TOP_SCORE, 1, SqlTypeName.DOUBLE);
  public static final SemanticFunction SUMMARIZE = of(Job.SUMMARIZE, 1, SqlTypeName.VARCHAR);
  public static final SemanticFunction ESTIMATE_COUNT =
      of(Job.ESTIMATE_COUNT, 1, SqlTypeName.VARCHAR);
  public static final SemanticFunction RESOLVE = of(Job.RESOLVE, 1, SqlTypeName.VARCHAR);
  public static final SemanticFunction SIMILARITY = of(Job.SIMILARITY, 2, SqlTypeName.DOUBLE);
  public static final SemanticFunction TOP_SIMILARITY =
      of(Job.TOP_SIMILARITY, 2, SqlTypeName.DOUBLE);
  public static final SemanticFunction ACQUIRE = of(Job.ACQUIRE, 1, SqlTypeName.VARCHAR);
  public static final SemanticFunction COMPLETE = of(Job.COMPLETE, 1, SqlTypeName.VARCHAR);

  private final Job job;
  private final boolean why;
  private final int texts;
  private final SqlTypeName type;

  private SemanticFunction(Job job, boolean why, int texts, SqlTypeName type) {
    super(
        (why ? "WHY " : "") + job,
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.explicit(type).andThen(SqlTypeTransforms.FORCE_NULLABLE),
        null,
        OperandTypes.VARIADIC,
        SqlFunctionCategory.USER_DEFINED_FUNCTION);
    this.job = job;
    this.why = why;
    this.texts = texts;
    this.type = type;
  }

  private static SemanticFunction of(Job job, int texts, SqlTypeName type) {
    return new SemanticFunction(job, false, texts, type);
  }

  /** A semantic call's function. */
  public static SemanticFunction of(RexCall call) {
    return (SemanticFunction) call.getOperator();
  }

  /** WHY of this function. It has the same operands, and the answer as one more text. */
  public SemanticFunction why() {
    return new SemanticFunction(job, true, texts + 1, SqlTypeName.VARCHAR);
  }

  public Job job() {
    return job;
  }

  public boolean isWhy() {
    return why;
  }

  public int textCount() {
    return texts;
  }

  /** Whether it asks one question of each text or pair, whose answer can be taught or explained. */
  public boolean judges() {
    return !why
        && EnumSet.of(Job.MEANS, Job.MATCHES, Job.CLASSIFY, Job.INFER, Job.SCORE).contains(job);
  }

  /** Whether an expression is a call to this function. */
  public boolean isCalledBy(RexNode expression) {
    return expression instanceof RexCall call && call.getOperator().equals(this);
  }

  /** A semantic call's texts. */
  public static List<RexNode> texts(RexCall call) {
    return call.getOperands().subList(0, of(call).texts);
  }

  public static String instruction(RexCall call) {
    return requireNonNull(RexLiteral.stringValue(call.getOperands().get(of(call).texts)));
  }

  /** The operands after a semantic call's instruction. */
  public static List<RexNode> details(RexCall call) {
    return Util.skip(call.getOperands(), of(call).texts + 1);
  }

  /** Dynamic keeps Calcite from folding a call; nondeterministic would also stop its rules. */
  @Override
  public boolean isDynamicFunction() {
    return true;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    call.getOperandList().forEach(operand -> validator.deriveType(scope, operand));
    RelDataTypeFactory types = validator.getTypeFactory();
    return types.createTypeWithNullability(types.createSqlType(type), true);
  }
}
