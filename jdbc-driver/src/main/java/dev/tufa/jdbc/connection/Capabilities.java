package dev.tufa.jdbc.connection;

import com.google.common.collect.ImmutableSet;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.validate.JdbcEscapes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaDatabaseMetaData;

/** What Tufa can do, where that differs from what Avatica would claim for it. */
abstract class Capabilities extends AvaticaDatabaseMetaData {
  private static final ImmutableSet<Integer> TIMES = ImmutableSet.of(Types.DATE, Types.TIMESTAMP);
  private static final ImmutableSet<Integer> CONVERTIBLE =
      ImmutableSet.of(
          Types.BOOLEAN,
          Types.TINYINT,
          Types.SMALLINT,
          Types.INTEGER,
          Types.BIGINT,
          Types.REAL,
          Types.DOUBLE,
          Types.VARCHAR,
          Types.DATE,
          Types.TIMESTAMP);

  Capabilities(AvaticaConnection connection) {
    super(connection);
  }

  /** Those that SQL:2003 lacks. */
  @Override
  public String getSQLKeywords() {
    return "ASOF,CLASSIFY,CLUSTER,EXPLAIN,FORGET,ILIKE,INFER,LIMIT,MATCHES,MEANS,OFFSET,QUALIFY,RESET,SCORE,TEACH";
  }

  @Override
  public String getNumericFunctions() {
    return JdbcEscapes.NUMERIC;
  }

  @Override
  public String getStringFunctions() {
    return JdbcEscapes.STRING;
  }

  @Override
  public String getSystemFunctions() {
    return JdbcEscapes.SYSTEM;
  }

  @Override
  public String getTimeDateFunctions() {
    return JdbcEscapes.TIME;
  }

  @Override
  public String getUserName() {
    return "";
  }

  @Override
  public int getMaxStatementLength() {
    return Parser.MAX_LENGTH;
  }

  @Override
  public boolean supportsResultSetHoldability(int holdability) {
    return holdability == ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public boolean supportsConvert(int from, int to) {
    return CONVERTIBLE.contains(from)
        && CONVERTIBLE.contains(to)
        && (from == Types.VARCHAR
            || to == Types.VARCHAR
            || TIMES.contains(from) == TIMES.contains(to));
  }

  @Override
  public boolean supportsSubqueriesInQuantifieds() {
    return true;
  }

  @Override
  public boolean supportsOpenCursorsAcrossCommit() {
    return true;
  }

  @Override
  public boolean supportsOpenCursorsAcrossRollback() {
    return true;
  }

  @Override
  public boolean supportsOpenStatementsAcrossCommit() {
    return true;
  }

  @Override
  public boolean supportsOpenStatementsAcrossRollback() {
    return true;
  }

  // The SQL standard's and ODBC's levels all need INSERT, UPDATE and DELETE.

  @Override
  public boolean supportsDifferentTableCorrelationNames() {
    return false;
  }

  @Override
  public boolean supportsNonNullableColumns() {
    return false;
  }

  @Override
  public boolean supportsMinimumSQLGrammar() {
    return false;
  }

  @Override
  public boolean supportsCoreSQLGrammar() {
    return false;
  }

  @Override
  public boolean supportsExtendedSQLGrammar() {
    return false;
  }

  @Override
  public boolean supportsANSI92EntryLevelSQL() {
    return false;
  }

  @Override
  public boolean supportsANSI92IntermediateSQL() {
    return false;
  }

  @Override
  public boolean supportsANSI92FullSQL() {
    return false;
  }

  @Override
  public boolean supportsSchemasInProcedureCalls() {
    return false;
  }

  @Override
  public boolean supportsSchemasInIndexDefinitions() {
    return false;
  }

  @Override
  public boolean supportsSchemasInPrivilegeDefinitions() {
    return false;
  }

  @Override
  public boolean supportsCatalogsInDataManipulation() {
    return false;
  }

  @Override
  public boolean supportsCatalogsInProcedureCalls() {
    return false;
  }

  @Override
  public boolean supportsCatalogsInTableDefinitions() {
    return false;
  }

  @Override
  public boolean supportsCatalogsInIndexDefinitions() {
    return false;
  }

  @Override
  public boolean supportsCatalogsInPrivilegeDefinitions() {
    return false;
  }

  @Override
  public boolean supportsDataManipulationTransactionsOnly() {
    return false;
  }

  @Override
  public boolean dataDefinitionCausesTransactionCommit() {
    return false;
  }

  @Override
  public boolean supportsStoredFunctionsUsingCallSyntax() {
    return false;
  }

  @Override
  public boolean ownUpdatesAreVisible(int type) {
    return false;
  }

  @Override
  public boolean ownDeletesAreVisible(int type) {
    return false;
  }

  @Override
  public boolean ownInsertsAreVisible(int type) {
    return false;
  }

  @Override
  public boolean othersUpdatesAreVisible(int type) {
    return false;
  }

  @Override
  public boolean othersDeletesAreVisible(int type) {
    return false;
  }

  @Override
  public boolean othersInsertsAreVisible(int type) {
    return false;
  }

  @Override
  public boolean updatesAreDetected(int type) {
    return false;
  }

  @Override
  public boolean deletesAreDetected(int type) {
    return false;
  }

  @Override
  public boolean insertsAreDetected(int type) {
    return false;
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    return Wrappers.unwrap(this, type);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return Wrappers.wraps(this, type);
  }
}
