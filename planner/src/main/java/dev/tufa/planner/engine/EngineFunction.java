package dev.tufa.planner.engine;

import static java.util.Objects.requireNonNull;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/** A scalar {@link EngineOperator}. */
public final class EngineFunction extends SqlFunction implements EngineOperator {
  /** How a call is spelled. */
  public enum Form {
    /** {@code word(a, b)}. */
    CALL,
    /** {@code a word b}. */
    INFIX,
    /** {@code word a}. */
    PREFIX,
    /** {@code CAST(a AS word)}. */
    CAST,
    /** {@code TRY_CAST(a AS word)}. */
    TRY_CAST,
    /** {@code a word (b, c)}. */
    IN,
    /** {@code a word b AND c}. */
    BETWEEN,
    /** {@code a[b]}. */
    INDEX
  }

  /** The planner's own hash. It is any good one, where a query's {@code hash} is DuckDB's. */
  public static final EngineFunction ANY_HASH = new EngineFunction(Form.CALL, "hash");

  private final Form form;
  private final String word;
  private final boolean deterministic;
  private final @Nullable RelDataType type;

  /** The word goes into the engine's SQL as it is, so it must never be free text. */
  public EngineFunction(Form form, String word) {
    this(form, word, true, null);
  }

  private EngineFunction(
      Form form, String word, boolean deterministic, @Nullable RelDataType type) {
    // Calcite tells calls apart by their operators' names.
    super(
        form == Form.CAST || form == Form.TRY_CAST ? form + " " + word : word,
        SqlKind.OTHER_FUNCTION,
        binding -> requireNonNull(type),
        null,
        OperandTypes.VARIADIC,
        SqlFunctionCategory.USER_DEFINED_FUNCTION);
    this.form = form;
    this.word = word;
    this.deterministic = deterministic;
    this.type = type;
  }

  public static EngineFunction volatileCall(String name) {
    return new EngineFunction(Form.CALL, name, false, null);
  }

  /** Whether it is {@link #ANY_HASH}, which {@code equals} takes for a query's own {@code hash}. */
  @SuppressWarnings("ReferenceEquality")
  public static boolean isAnyHash(SqlOperator operator) {
    return operator == ANY_HASH;
  }

  public Form form() {
    return form;
  }

  public String word() {
    return word;
  }

  @Override
  public @Nullable RelDataType type() {
    return type;
  }

  @Override
  public SqlOperator withType(RelDataType type) {
    return new EngineFunction(form, word, deterministic, type);
  }

  @Override
  public boolean isDeterministic() {
    return deterministic;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    return ((Typing) validator).deriveEngineType(call, scope);
  }
}
