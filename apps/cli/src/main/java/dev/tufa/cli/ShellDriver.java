package dev.tufa.cli;

import java.net.URL;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Hands sqlline the command's own connections, so that it never sees or shows a key. */
final class ShellDriver implements Driver, AutoCloseable {
  static final String URL = "jdbc:tufa-shell:";

  private final Connector connector;
  private Connection latest;

  /** Opens a connection. */
  interface Connector {
    Connection connect() throws SQLException;
  }

  /** Connects at once, so that a bad source or setting stops the command before any prompt. */
  ShellDriver(Connector connector) throws SQLException {
    this.connector = connector;
    this.latest = connector.connect();
    DriverManager.registerDriver(this);
  }

  Connection connection() {
    return latest;
  }

  @Override
  public @Nullable Connection connect(String url, Properties info) throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    if (latest.isClosed()) {
      latest = connector.connect();
    }
    return latest;
  }

  @Override
  public boolean acceptsURL(String url) {
    return url.equals(URL);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 1;
  }

  @Override
  public int getMinorVersion() {
    return 0;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public void close() throws SQLException {
    DriverManager.deregisterDriver(this);
    latest.close();
  }
}
