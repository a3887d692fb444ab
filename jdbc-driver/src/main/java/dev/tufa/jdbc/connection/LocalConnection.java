package dev.tufa.jdbc.connection;

import dev.tufa.core.ErrorCode;
import dev.tufa.jdbc.StatementListener;
import dev.tufa.jdbc.TufaConnection;
import dev.tufa.planner.engine.Table;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.InternalProperty;
import org.apache.calcite.avatica.UnregisteredDriver;
import org.apache.calcite.avatica.util.Casing;

/** A connection to a Tufa in this process or on a server. */
public final class LocalConnection extends AvaticaConnection implements TufaConnection {
  private final Gateway backend;
  private volatile StatementListener listener = new StatementListener() {};

  public LocalConnection(
      UnregisteredDriver driver, AvaticaFactory factory, String shownUrl, Gateway backend) {
    super(driver, factory, shownUrl, new Properties());
    this.backend = backend;
    properties.put(InternalProperty.CASE_SENSITIVE, false);
    properties.put(InternalProperty.UNQUOTED_CASING, Casing.UNCHANGED);
  }

  Gateway backend() {
    return backend;
  }

  StatementListener listener() {
    return listener;
  }

  @Override
  public void setListener(StatementListener listener) {
    this.listener = listener;
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return Failures.translate(() -> super.prepareStatement(sql, type, concurrency, holdability));
  }

  /** Avatica would remember the name, while queries went on reading the default schema's tables. */
  @Override
  public void setSchema(String schema) throws SQLException {
    if (!Table.DEFAULT_SCHEMA.equalsIgnoreCase(schema)) {
      throw new SQLException(
          "The current schema is always "
              + Table.DEFAULT_SCHEMA
              + ". Name a table of another as schema.table.",
          ErrorCode.UNSUPPORTED.sqlState());
    }
  }

  @Override
  public boolean isValid(int seconds) throws SQLException {
    return super.isValid(seconds) && backend.answersWithin(Duration.ofSeconds(seconds));
  }

  /** Stops running statements before the engine goes from under them. */
  @Override
  public void close() throws SQLException {
    for (AvaticaStatement statement : statementMap.values()) {
      statement.close();
    }
    super.close();
  }
}
