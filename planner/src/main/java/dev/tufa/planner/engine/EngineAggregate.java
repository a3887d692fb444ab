package dev.tufa.planner.engine;

import static java.util.Objects.requireNonNull;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/** An {@link EngineOperator} over a group or a window. */
public final class EngineAggregate extends SqlAggFunction implements EngineOperator {
  private final @Nullable RelDataType type;

  public EngineAggregate(String name) {
    this(name, null);
  }

  private EngineAggregate(String name, @Nullable RelDataType type) {
    super(
        name,
        null,
        SqlKind.OTHER_FUNCTION,
        binding -> requireNonNull(type),
        null,
        OperandTypes.VARIADIC,
        SqlFunctionCategory.USER_DEFINED_FUNCTION,
        false,
        false,
        Optionality.OPTIONAL);
    this.type = type;
  }

  @Override
  public @Nullable RelDataType type() {
    return type;
  }

  @Override
  public SqlOperator withType(RelDataType type) {
    return new EngineAggregate(getName(), type);
  }

  @Override
  public boolean allowsNullTreatment() {
    return true;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    return ((Typing) validator).deriveEngineType(call, scope);
  }
}
