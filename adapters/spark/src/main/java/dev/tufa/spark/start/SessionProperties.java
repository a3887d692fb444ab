package dev.tufa.spark.start;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** The Spark properties of a session that Tufa starts: the user's, over quiet defaults. */
final class SessionProperties {
  private SessionProperties() {}

  /** The folder takes what Spark would leave in the working directory, or after a kill. */
  static Map<String, String> of(String master, Installation installation, Path folder) {
    if (master.equals("yarn")
        && installation.variable("HADOOP_CONF_DIR").isEmpty()
        && installation.variable("YARN_CONF_DIR").isEmpty()) {
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          "The engine yarn needs the cluster's address. Set HADOOP_CONF_DIR or YARN_CONF_DIR to the folder of its yarn-site.xml.");
    }
    Map<String, String> properties = new TreeMap<>(installation.properties());
    properties.put("spark.master", master);
    properties.put("spark.submit.deployMode", "client");
    properties.put("spark.ui.showConsoleProgress", "false");
    properties.putIfAbsent("spark.app.name", "Tufa");
    properties.putIfAbsent("spark.ui.enabled", "false");
    // A Hive metastore names its own warehouse.
    if (!"hive".equals(properties.get("spark.sql.catalogImplementation"))) {
      properties.putIfAbsent("spark.sql.warehouse.dir", folder.resolve("warehouse").toString());
    }
    String loopback = InetAddress.getLoopbackAddress().getHostAddress();
    if (master.startsWith("local")) {
      properties.putIfAbsent("spark.local.dir", folder.toString());
      properties.put("spark.driver.host", loopback);
      properties.put("spark.driver.bindAddress", loopback);
    } else if (master.matches("spark://(localhost|127\\.0\\.0\\.1):\\d+")) {
      properties.putIfAbsent("spark.driver.host", loopback);
    }
    return properties;
  }
}
