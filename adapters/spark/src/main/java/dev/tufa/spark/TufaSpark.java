package dev.tufa.spark;

import static java.util.Objects.requireNonNull;

import dev.tufa.Cost;
import dev.tufa.Internals;
import dev.tufa.Query;
import dev.tufa.Tufa;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.DuckDbEngine;
import dev.tufa.jdbc.connection.Failures;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Engine;
import dev.tufa.spark.cluster.Cluster;
import dev.tufa.spark.engine.SparkEngine;
import dev.tufa.spark.session.SessionCluster;
import dev.tufa.wiring.Overlay;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Semantic SQL over the tables and views of a Spark session. One instance serves any number of
 * threads.
 *
 * <pre>{@code
 * try (TufaSpark tufa = TufaSpark.on(spark, Tufa.builder().set("budget", "$2"))) {
 *   Dataset<Row> refunds = tufa.sql("SELECT * FROM tickets WHERE body MEANS ?", "asks for a refund");
 * }
 * }</pre>
 *
 * A statement runs when it is given. Its rows lie in files that last until the application ends, so
 * no action on them asks a model again.
 */
public final class TufaSpark implements AutoCloseable {
  private final SparkSession spark;
  private final SessionCluster cluster;
  private final Tufa tufa;

  /** A statement's rows, with what they cost and promise. */
  public record Result(Dataset<Row> rows, Cost cost) {}

  private TufaSpark(SparkSession spark, Tufa.Builder builder) throws SQLException {
    Optional<ZoneId> zone = Optional.of(SessionZone.of(spark));
    this.spark = spark;
    this.cluster = new SessionCluster(spark);

    this.tufa =
        Internals.build(builder, new Borrowed(spark.sparkContext().master(), zone, cluster));
  }

  /** With the settings of the environment's TUFA_ variables. */
  public static TufaSpark on(SparkSession spark) throws SQLException {
    return on(spark, Tufa.builder());
  }

  /** With a builder's settings, models and further sources. Its engine is the session's. */
  public static TufaSpark on(SparkSession spark, Tufa.Builder builder) throws SQLException {
    try {
      return new TufaSpark(spark, builder);
    } catch (TufaException e) {
      throw Failures.toSql(e);
    }
  }

  /**
   * Runs a statement with a value for each {@code ?}. One with no result gives no columns. Any
   * warnings, as of texts that got no answer, go to standard error.
   */
  public Dataset<Row> sql(String sql, @Nullable Object @Nullable ... parameters)
      throws SQLException {
    Result result = run(query(sql, parameters));
    result.cost().warnings().forEach(warning -> System.err.println("Tufa warns: " + warning));
    return result.rows();
  }

  /** A statement to {@link #run}, which can report its progress and be cancelled. */
  public Query query(String sql, @Nullable Object @Nullable ... parameters) {
    return tufa.query(sql, parameters);
  }

  /** Runs a statement of {@link #query}, and gives its cost, promises and warnings too. */
  public Result run(Query query) throws SQLException {
    var result = new AtomicReference<>(spark.emptyDataFrame());
    Cost cost =
        Internals.run(
            query,
            rows ->
                result.set(
                    cluster
                        .dataset(rows.keep().orElseThrow(TufaSpark::foreign))
                        .toDF(rows.columns().stream().map(Column::name).toArray(String[]::new))));
    return new Result(requireNonNull(result.get()), cost);
  }

  private static IllegalArgumentException foreign() {
    return new IllegalArgumentException("The query was not made by a TufaSpark.");
  }

  /** Cancels the running statements and frees the models. The session and the rows stay. */
  @Override
  public void close() {
    tufa.close();
  }

  private record Borrowed(String name, Optional<ZoneId> timeZone, Cluster cluster)
      implements Overlay {
    @Override
    public Engine over(DuckDbEngine local) {
      return new SparkEngine(local, cluster);
    }

    @Override
    public void close() {
      cluster.close();
    }
  }
}
