package dev.tufa.spark.session;

import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.spark.SecurityManager;
import org.apache.spark.SparkBuildInfo;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.deploy.DeployMessages.MasterStateResponse;
import org.apache.spark.deploy.DeployMessages.RequestMasterState$;
import org.apache.spark.deploy.master.WorkerInfo;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcEnv;
import scala.Option;
import scala.reflect.ClassTag;

/** Checks on a {@code spark://} master. Spark itself would wait long, and tell only its log. */
final class StandaloneMaster {
  private static final String SCHEME = "spark://";
  private static final String PATIENCE = "10s";
  private static final String WAIT = "spark.scheduler.maxRegisteredResourcesWaitingTime";
  private static final String MEMORY = "spark.executor.memory";
  private static final String CORES = "spark.executor.cores";
  private static final Duration PAUSE = Duration.ofMillis(100);

  private StandaloneMaster() {}

  /** Asks in Spark's own protocol, since an open port may be that of the master's web page. */
  static void check(SparkConf configuration) {
    String master = configuration.get("spark.master");
    if (!master.startsWith(SCHEME)) {
      return;
    }
    SparkConf brief =
        configuration
            .clone()
            .setIfMissing("spark.rpc.lookupTimeout", PATIENCE)
            .setIfMissing("spark.rpc.askTimeout", PATIENCE)
            .setIfMissing("spark.rpc.io.connectionCreationTimeout", PATIENCE);
    var security = new SecurityManager(brief, Option.empty(), null);
    RpcEnv client = RpcEnv.create("tufa", "localhost", 0, brief, security, true);
    try {
      List<MasterStateResponse> states =
          Arrays.stream(master.substring(SCHEME.length()).split(","))
              .flatMap(address -> state(client, address).stream())
              .toList();
      if (states.isEmpty()) {
        throw new TufaException(
            ErrorCode.CONNECTION,
            "No Spark master answers at %s. Start it, or set engine to the spark:// address at the top of its web page. It must run Spark %s, as this process does."
                .formatted(master, SparkBuildInfo.spark_version()));
      }
      // A master that stands by, or has only just taken over, does not know the workers.
      states.stream()
          .filter(state -> state.status().toString().equals("ALIVE"))
          .forEach(state -> checkWorkers(configuration, List.of(state.workers())));
    } finally {
      client.shutdown();
    }
  }

  private static Optional<MasterStateResponse> state(RpcEnv client, String address) {
    try {
      return Optional.of(
          client
              .setupEndpointRef(RpcAddress.fromSparkURL(SCHEME + address), "Master")
              .askSync(RequestMasterState$.MODULE$, ClassTag.apply(MasterStateResponse.class)));
    } catch (Exception e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
        throw Cancellation.exception();
      }
      return Optional.empty();
    }
  }

  /** Workers may yet join a cluster that is set to grow, or for which the user chose to wait. */
  private static void checkWorkers(SparkConf configuration, List<WorkerInfo> workers) {
    if (configuration.contains(WAIT) || grows(configuration)) {
      return;
    }
    String master = configuration.get("spark.master");
    if (workers.isEmpty()) {
      throw new TufaException(
          ErrorCode.CONNECTION,
          "The Spark master at %s has no workers. Start one with sbin/start-worker.sh %s. To wait for one, set %s."
              .formatted(master, master, WAIT));
    }
    long memory = JavaUtils.byteStringAsMb(configuration.get(MEMORY, "0"));
    int cores = configuration.getInt(CORES, 1);
    if (workers.stream().noneMatch(one -> one.memory() >= memory && one.cores() >= cores)) {
      WorkerInfo largest = Collections.max(workers, Comparator.comparingInt(WorkerInfo::memory));
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          "No worker of the Spark master at %s is large enough for an executor. Lower %s or %s: the largest allows %dm and %d."
              .formatted(master, MEMORY, CORES, largest.memory(), largest.cores()));
    }
  }

  private static boolean grows(SparkConf configuration) {
    return configuration.getBoolean("spark.dynamicAllocation.enabled", false);
  }

  /** Without an executor the first query would wait for ever. A failure stops the context. */
  static void awaitExecutor(SparkContext context) {
    SparkConf configuration = context.getConf();
    if (!context.master().startsWith(SCHEME) || grows(configuration)) {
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
