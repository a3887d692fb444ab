package dev.tufa.spark.session;

import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import org.apache.spark.SecurityManager;
import org.apache.spark.SparkBuildInfo;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcEnv;
import scala.Option;

/** Checks on a {@code spark://} master. Spark itself would wait long, and tell only its log. */
final class StandaloneMaster {
  private static final String SCHEME = "spark://";
  private static final String PATIENCE = "10s";
  private static final String WAIT = "spark.scheduler.maxRegisteredResourcesWaitingTime";
  private static final Duration PAUSE = Duration.ofMillis(100);

  private StandaloneMaster() {}

  /** Asks in Spark's own protocol, since an open port may be that of the master's web page. */
  static void checkReachable(SparkConf configuration) {
    String master = configuration.get("spark.master");
    if (!master.startsWith(SCHEME)) {
      return;
    }
    SparkConf brief =
        configuration
            .clone()
            .setIfMissing("spark.rpc.lookupTimeout", PATIENCE)
            .setIfMissing("spark.rpc.io.connectionCreationTimeout", PATIENCE);
    var security = new SecurityManager(brief, Option.empty(), null);
    RpcEnv client = RpcEnv.create("tufa", "localhost", 0, brief, security, true);
    try {
      if (Arrays.stream(master.substring(SCHEME.length()).split(","))
          .noneMatch(address -> answers(client, address))) {
        throw new TufaException(
            ErrorCode.CONNECTION,
            "No Spark master answers at %s. Start it, or set engine to the spark:// address at the top of its web page. It must run Spark %s, as this process does."
                .formatted(master, SparkBuildInfo.spark_version()));
      }
    } finally {
      client.shutdown();
    }
  }

  private static boolean answers(RpcEnv client, String address) {
    try {
      client.setupEndpointRef(RpcAddress.fromSparkURL(SCHEME + address), "Master");
      return true;
    } catch (Exception e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
        throw Cancellation.exception();
      }
      return false;
    }
  }

  /** Without an executor the first query would wait for ever. A failure stops the context. */
  static void awaitExecutor(SparkContext context) {
    SparkConf configuration = context.getConf();
    if (!context.master().startsWith(SCHEME)
        || configuration.getBoolean("spark.dynamicAllocation.enabled", false)) {
      return;
    }
    Instant deadline = Instant.now().plusMillis(configuration.getTimeAsMs(WAIT, "60s"));
    try {
      while (!context.isStopped() && Instant.now().isBefore(deadline)) {
        // The driver is one of them.
        if (context.statusTracker().getExecutorInfos().length > 1) {
          return;
        }
        Thread.sleep(PAUSE.toMillis());
      }
    } catch (InterruptedException e) {
      context.stop();
      Thread.currentThread().interrupt();
      throw Cancellation.exception();
    }
    context.stop();
    throw new TufaException(
        ErrorCode.CONNECTION,
        "The Spark master at %s started no executor. See on its web page that a worker has free cores and memory, and can reach this machine. To wait longer, raise %s."
            .formatted(context.master(), WAIT));
  }
}
