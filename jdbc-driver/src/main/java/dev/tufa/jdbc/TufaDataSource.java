package dev.tufa.jdbc;

import com.google.common.base.Strings;
import dev.tufa.jdbc.connection.UnpooledDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Connections to one URL, as a bean that pools and containers can configure. It does not pool. */
public final class TufaDataSource extends UnpooledDataSource {
  private final TufaDriver driver = new TufaDriver();
  private volatile @Nullable String url;
  private volatile @Nullable String user;
  private volatile @Nullable String password;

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
}
