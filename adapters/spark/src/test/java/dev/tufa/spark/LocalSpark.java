package dev.tufa.spark;

import com.google.common.base.Suppliers;
import dev.tufa.spark.cluster.Cluster;
import dev.tufa.spark.session.SessionCluster;
import dev.tufa.spark.session.SessionStarter;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/** The one Spark that this module's tests share. It runs until they end. */
public final class LocalSpark {
  private static final Supplier<SparkSession> SESSION = Suppliers.memoize(LocalSpark::start);
  private static final Supplier<Cluster> CLUSTER =
      Suppliers.memoize(() -> new SessionCluster(session()));

  private LocalSpark() {}

  public static SparkSession session() {
    return SESSION.get();
  }

  /** No test may close it. */
  public static Cluster cluster() {
    return CLUSTER.get();
  }

  /** The setting by which a connection uses this Spark. */
  public static String engine() {
    return "engine=" + session().sparkContext().master();
  }

  private static SparkSession start() {
    // It opens the packages that spark-submit would.
    var unused = new SessionStarter();
    return SparkSession.builder()
        .master("local[2]")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.ui.enabled", false)
        .config("spark.sql.warehouse.dir", "target/warehouse-" + ProcessHandle.current().pid())
        .getOrCreate();
  }
}
