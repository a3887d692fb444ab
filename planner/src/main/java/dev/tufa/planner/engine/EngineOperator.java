package dev.tufa.planner.engine;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/**
 * A function or operator whose meaning and type are the engine's.
 *
 * <p>Calcite's own arithmetic, casts and functions differ from the engine's in small ways that
 * would change results. So Calcite sees these as opaque calls, and asks the engine for their types.
 */
public sealed interface EngineOperator permits EngineFunction, EngineAggregate {
  /** The call's type, once the validator has found it. */
  @Nullable RelDataType type();

  SqlOperator withType(RelDataType type);

  /** A validator that can find the types of these calls. */
  interface Typing {
    RelDataType deriveEngineType(SqlCall call, SqlValidatorScope scope);
  }
}
