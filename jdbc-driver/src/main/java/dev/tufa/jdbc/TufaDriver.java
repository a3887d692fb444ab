package dev.tufa.jdbc;

import dev.tufa.core.settings.Layers;
import dev.tufa.jdbc.connection.AvaticaDriver;
import dev.tufa.jdbc.connection.Backend;
import dev.tufa.jdbc.connection.Failures;
import dev.tufa.jdbc.connection.Gateway;
import dev.tufa.jdbc.connection.GatewayConnection;
import dev.tufa.jdbc.remote.RemoteGateway;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The driver for {@code jdbc:tufa:SOURCE;name=value}, which registers itself. */
public final class TufaDriver implements Driver {
  static {
    try {
      DriverManager.registerDriver(new TufaDriver());
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private final Map<String, String> environment;

  public TufaDriver() {
    this(System.getenv());
  }

  /** A driver that reads these variables in place of the process's own. */
  public TufaDriver(Map<String, String> environment) {
    this.environment = Map.copyOf(environment);
  }

  /** The URL for these files or folders and these settings, whatever characters they hold. */
  public static String url(List<String> sources, Map<String, String> settings) {
    return new Url(sources, List.copyOf(settings.entrySet())).text();
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    try {
      Url parsed = Url.parse(url);
      return new GatewayConnection(
          parsed.withoutSecrets().text(), open(parsed.sources(), given(parsed, info)));
    } catch (RuntimeException e) {
      throw Failures.toSql(e);
    }
  }

  private static boolean isRemote(List<String> sources) {
    return sources.stream().anyMatch(source -> source.startsWith(RemoteGateway.PREFIX));
  }

  private Gateway open(List<String> sources, List<Map.Entry<String, String>> given) {
    if (isRemote(sources)) {
      return new RemoteGateway(sources, given);
    }
    // Tools send these whether or not they were asked to.
    given.removeIf(setting -> setting.getKey().matches("(?i)user|password"));
    return Backend.open(sources, new Layers(environment).resolve(given), environment);
  }

  private static List<Map.Entry<String, String>> given(Url url, @Nullable Properties info) {
    List<Map.Entry<String, String>> given = new ArrayList<>(url.settings());
    if (info != null) {
      // Defaults have only the first view, and values that are not strings only the second.
      info.stringPropertyNames()
          .forEach(name -> given.add(Map.entry(name, info.getProperty(name))));
      info.forEach((name, value) -> given.add(Map.entry(name.toString(), value.toString())));
    }

    return given;
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(@Nullable String url, @Nullable Properties info)
      throws SQLException {
    try {
      Url parsed = Url.parse(url != null && acceptsURL(url) ? url : Url.PREFIX);
      return isRemote(parsed.sources())
          ? PropertyList.ofRemote(given(parsed, info))
          : PropertyList.of(given(parsed, info), new Layers(environment));
    } catch (RuntimeException e) {
      throw Failures.toSql(e);
    }
  }

  @Override
  public boolean acceptsURL(@Nullable String url) {
    return url != null && url.startsWith(Url.PREFIX);
  }

  @Override
  public int getMajorVersion() {
    return AvaticaDriver.VERSION.majorVersion;
  }

  @Override
  public int getMinorVersion() {
    return AvaticaDriver.VERSION.minorVersion;
  }

  @Override
  public boolean jdbcCompliant() {
    return AvaticaDriver.VERSION.jdbcCompliant;
  }

  @Override
  public Logger getParentLogger() {
    return Logger.getLogger("dev.tufa");
  }
}
