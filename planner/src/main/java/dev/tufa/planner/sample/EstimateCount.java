package dev.tufa.planner.sample;

import dev.tufa.planner.engine.Types;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;

/** The aggregate as written, of a condition and a sample size. {@link Sampling} replaces it. */
public final class EstimateCount extends SqlAggFunction {
  public static final SqlAggFunction FUNCTION = new EstimateCount();

  /** How many rows of a group are drawn, unless the call says otherwise. */
  public static final int USUAL_SAMPLE = 400;

  public static final int LARGEST_SAMPLE = 100_000;

  static final String TYPE = "STRUCT(estimate BIGINT, low BIGINT, high BIGINT)";

  private EstimateCount() {
    super(
        "ESTIMATE_COUNT",
        null,
        SqlKind.OTHER_FUNCTION,
        binding -> ((Types) binding.getTypeFactory()).named(TYPE),
        null,
        OperandTypes.VARIADIC,
        SqlFunctionCategory.USER_DEFINED_FUNCTION,
        false,
        false,
        Optionality.FORBIDDEN);
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    call.getOperandList()
        .forEach(operand -> validator.deriveType(scope.getOperandScope(call), operand));
    return ((Types) validator.getTypeFactory()).named(TYPE);
  }
}
