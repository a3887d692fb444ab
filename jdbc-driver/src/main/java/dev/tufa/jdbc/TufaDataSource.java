package dev.tufa.jdbc;

import com.google.common.base.Strings;
import dev.tufa.jdbc.connection.Wrappers;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Connections to one URL, as a bean that pools and containers can configure. It does not pool. */
public final class TufaDataSource implements DataSource {
  private final TufaDriver driver = new TufaDriver();
  private volatile @Nullable String url;
  private volatile @Nullable String user;
  private volatile @Nullable String password;
  private volatile @Nullable PrintWriter logWriter;
  private volatile int loginTimeout;

  /** A data source whose URL is yet to be set. */
  public TufaDataSource() {}

  /** Sets the {@code jdbc:tufa:} URL, with its sources and settings. */
  public void setUrl(String url) {
    this.url = url;
  }

  /** Sets the user, which is passed on as the driver's property of that name. */
  public void setUser(@Nullable String user) {
    this.user = user;
  }

  /** Sets the password, which is passed on as the driver's property of that name. */
  public void setPassword(@Nullable String password) {
    this.password = password;
  }

  @Override
  public Connection getConnection() throws SQLException {
    return getConnection(user, password);
  }

  @Override
  public Connection getConnection(@Nullable String user, @Nullable String password)
      throws SQLException {
    var properties = new Properties();
    Optional.ofNullable(user).ifPresent(given -> properties.setProperty("user", given));
    Optional.ofNullable(password).ifPresent(given -> properties.setProperty("password", given));
    Connection connection = driver.connect(Strings.nullToEmpty(url), properties);
    if (connection == null) {
      throw new SQLException(
          "The data source needs a url that starts with jdbc:tufa:, such as jdbc:tufa:./data.",
          "08001");
    }
    return connection;
  }

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return logWriter;
  }

  @Override
  public void setLogWriter(@Nullable PrintWriter logWriter) {
    this.logWriter = logWriter;
  }

  @Override
  public int getLoginTimeout() {
    return loginTimeout;
  }

  @Override
  public void setLoginTimeout(int seconds) {
    this.loginTimeout = seconds;
  }

  @Override
  public Logger getParentLogger() {
    return Logger.getLogger("dev.tufa");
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
