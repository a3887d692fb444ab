package dev.tufa.spark.session;

import dev.tufa.core.Addresses;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.JdkAccess;
import dev.tufa.core.TufaException;
import dev.tufa.spark.cluster.Cluster;
import dev.tufa.spark.cluster.Starter;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.launcher.JavaModuleOptions;
import org.apache.spark.sql.classic.SparkSession;
import scala.Option;

/**
 * Starts Spark in this process. It is made by reflection, in Spark's class loader. It names the
 * classic session, since Spark 4.0.0's {@code builder().classic()} gives one of Spark Connect.
 */
public final class SessionStarter implements Starter {
  private static final Pattern OPENS = Pattern.compile("--add-opens=([\\w.]+)/([\\w.]+)=");

  /** Opens the packages that spark-submit would, before any class of Spark needs them. */
  public SessionStarter() {
    Module spark = JavaModuleOptions.class.getModule();
    OPENS
        .matcher(JavaModuleOptions.defaultModuleOptions())
        .results()
        .forEach(flag -> JdkAccess.open(flag.group(1), flag.group(2), spark, "Apache Spark"));
  }

  @Override
  public Optional<String> runningMaster() {
    Option<SparkContext> active = ContextLoader.call(SparkContext$.MODULE$::getActive);
    return active.isDefined() ? Optional.of(active.get().master()) : Optional.empty();
  }

  @Override
  public Cluster start(Map<String, String> properties) {
    return ContextLoader.call(
        () -> SessionCluster.ofSetting(newSession(properties), /* owned= */ true));
  }

  @Override
  public Cluster borrow() {
    return ContextLoader.call(
        () -> SessionCluster.ofSetting(SparkSession.builder().getOrCreate(), /* owned= */ false));
  }

  private static SparkSession newSession(Map<String, String> properties) {
    var configuration = new SparkConf(false);
    properties.forEach(configuration::set);
    try {
      // On a Java that is too new for this Spark, this fails now and not in the first query.
      UserGroupInformation.getCurrentUser();
      StandaloneMaster.check(configuration);
      SparkSession session = SparkSession.builder().config(configuration).getOrCreate();
      StandaloneMaster.awaitExecutor(session.sparkContext());
      return session;
    } catch (TufaException e) {
      throw e;
    } catch (Exception | LinkageError e) {
      throw failure(configuration.get("spark.master"), e);
    }
  }

  private static TufaException failure(String master, Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    String reason = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
    String cure;
    if (reason.contains("Could not parse Master URL")) {
      cure = "This Spark lacks that cluster manager. Set SPARK_HOME to a full installation.";
    } else if (reason.contains("getSubject")) {
      cure =
          "This Spark is too old for Java %s. Use Java 17 or 21, or a later Spark."
              .formatted(Runtime.version().feature());
    } else if (reason.contains("INVALID_DRIVER_MEMORY")) {
      cure = "This process is Spark's driver. Give it a larger heap, as with JAVA_OPTS=-Xmx1g.";
    } else {
      cure = "Check the setting engine, spark-defaults.conf and any spark.* system properties.";
    }
    return new TufaException(
        ErrorCode.BAD_SETTING,
        "Spark could not start on %s (%s). %s".formatted(master, Addresses.hidden(reason), cure),
        failure);
  }
}
