package dev.tufa.duckdb.database;

import dev.tufa.core.Addresses;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.database.jdbc.Connections;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/**
 * Finds the JDBC driver for a URL. DriverManager comes last, since it does not see the drivers
 * beside a Tufa that a tool has loaded in a class loader of its own.
 */
final class Drivers {
  private static final int CONNECT_SECONDS = 10;

  private Drivers() {}

  static Connections.Opener opener(String name, String url) {
    Optional<Address> address = Address.parse(url);
    var options = new Properties();
    switch (address.map(Address::scheme).orElse("")) {
      case "postgres", "postgresql" -> {
        options.setProperty("ApplicationName", "Tufa");
        // A plan that the server keeps would fail once its table has changed.
        options.setProperty("prepareThreshold", "0");
        options.setProperty("loginTimeout", String.valueOf(CONNECT_SECONDS));
        options.putAll(address.orElseThrow().options());
        String rest = address.orElseThrow().rest();
        String bare = "jdbc:postgresql://" + rest + (rest.contains("/") ? "" : "/");
        return opener(new org.postgresql.Driver(), bare, options);
      }
      case "mysql", "mariadb" -> {
        return mySql(name, address.orElseThrow());
      }
      default -> {
        if (!url.startsWith("jdbc:") || url.startsWith("jdbc:postgresql://")) {
          throw malformed(name);
        }
        return opener(find(url).orElseThrow(() -> missing(name, url)), url, options);
      }
    }
  }

  /** Either make's driver serves both. */
  private static Connections.Opener mySql(String name, Address address) {
    var options = new Properties();
    options.setProperty("connectTimeout", String.valueOf(CONNECT_SECONDS * 1_000));
    // Without TLS, MySQL 8 and later let nobody in otherwise.
    options.setProperty("allowPublicKeyRetrieval", "true");
    // Otherwise a server may ask for any of the client's files.
    options.setProperty("allowLocalInfile", "false");
    address
        .options()
        .forEach(
            (key, value) -> options.put(key.matches("(?i)ssl-?mode") ? "sslMode" : key, value));
    return Stream.of(address.scheme(), "mariadb", "mysql")
        .map(scheme -> "jdbc:" + scheme + "://" + address.rest())
        .flatMap(url -> find(url).map(driver -> opener(driver, url, options)).stream())
        .findFirst()
        .orElseThrow(() -> missing(name, "jdbc:" + address.scheme() + ":"));
  }

  private static Connections.Opener opener(Driver driver, String url, Properties options) {
    return () -> {
      Connection connection = driver.connect(url, (Properties) options.clone());
      if (connection == null) {
        throw new SQLException("Its driver does not take this URL");
      }
      return connection;
    };
  }

  private static Optional<Driver> find(String url) {
    for (ClassLoader loader :
        Arrays.asList(
            Thread.currentThread().getContextClassLoader(), Drivers.class.getClassLoader())) {
      Iterator<Driver> drivers = ServiceLoader.load(Driver.class, loader).iterator();
      for (boolean more = true; more; ) {
        try {
          more = drivers.hasNext();
          Driver driver = more ? drivers.next() : null;
          if (driver != null && takes(driver, url)) {
            return Optional.of(driver);
          }
        } catch (ServiceConfigurationError | LinkageError broken) {
          // One broken driver must not hide the next.
        }
      }
    }
    return DriverManager.drivers().filter(driver -> takes(driver, url)).findFirst();
  }

  /** PostgreSQL's driver logs each URL that it is offered, password and all. */
  private static boolean takes(Driver driver, String url) {
    try {
      return (url.startsWith("jdbc:postgresql:") || !(driver instanceof org.postgresql.Driver))
          && driver.acceptsURL(url);
    } catch (SQLException broken) {
      return false;
    }
  }

  static TufaException malformed(String name) {
    return new TufaException(
        ErrorCode.BAD_SOURCE,
        "The URL of the database '%s' cannot be read. Write it as SCHEME://user:password@host:port/database?option=value."
            .formatted(name));
  }

  private static TufaException missing(String name, String url) {
    return new TufaException(
        ErrorCode.BAD_SOURCE,
        "No JDBC driver takes the URL of the database '%s' (%s). Put its driver's jar on the class path beside Tufa, or give the command --driver FILE.jar."
            .formatted(name, Addresses.hidden(url)));
  }
}
