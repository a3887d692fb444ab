package dev.tufa.jdbc.connection;

import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.DriverVersion;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.UnregisteredDriver;

/**
 * The driver as Avatica's connections need it. The public one is another class, so that Avatica is
 * no part of Tufa's interface, and never sees a property: some of its own load classes.
 */
public final class AvaticaDriver extends UnregisteredDriver {
  public static final String PREFIX = "jdbc:tufa:";

  public static final DriverVersion VERSION =
      DriverVersion.load(
          AvaticaDriver.class, "dev/tufa/jdbc/version.properties", "Tufa", "0.0", "Tufa", "0.0");

  AvaticaDriver() {}

  @Override
  protected String getConnectStringPrefix() {
    return PREFIX;
  }

  @Override
  protected DriverVersion createDriverVersion() {
    return VERSION;
  }

  @Override
  protected AvaticaFactory createFactory() {
    return new Factory();
  }

  @Override
  public Meta createMeta(AvaticaConnection connection) {
    return new StatementMeta((GatewayConnection) connection);
  }
}
