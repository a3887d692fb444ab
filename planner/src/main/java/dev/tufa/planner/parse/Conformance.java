package dev.tufa.planner.parse;

import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlDelegatingConformance;

/** The liberties that Tufa's dialect takes with standard SQL. */
public final class Conformance extends SqlDelegatingConformance {
  public static final SqlConformance INSTANCE = new Conformance();

  private Conformance() {
    super(SqlConformanceEnum.LENIENT);
  }

  @Override
  public boolean shouldConvertRaggedUnionTypesToVarying() {
    return true;
  }
}
