package dev.tufa.spark.session;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.octet_length;
import static org.apache.spark.sql.functions.sum;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.JdkAccess;
import dev.tufa.core.TufaException;
import dev.tufa.spark.cluster.Parts;
import dev.tufa.spark.cluster.Tasks;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import scala.reflect.ClassTag;

/**
 * One statement's tasks. They are jobs on RDDs and never part of a query, since Spark gives each
 * session's queries a class loader of their own on an executor, and a model must load only once.
 */
final class SessionTasks implements Tasks {
  static final ClassTag<byte[]> BYTES = ClassTag.apply(byte[].class);

  private static final String MOST_HELD = "spark.tufa.driverTexts";
  private static final long FEWEST_ROWS = 4_096;
  private static final long MOST_ROWS = 65_536;
  private static final long MOST_BYTES = 16 << 20;

  /** With several partitions each, cores finish at about the same time. */
  private static final int PARTITIONS_PER_CORE = 4;

  private final SessionJob job;
  private final SparkContext context;
  private final Map<Path, String> jars = new LinkedHashMap<>();
  private final Map<String, Broadcast<byte[]>> attachments = new HashMap<>();
  private final List<RddParts> made = new ArrayList<>();

  SessionTasks(SessionJob job, SparkContext context) {
    this.job = job;
    this.context = context;
  }

  @Override
  public int mostHeld() {
    String value = job.session().conf().get(MOST_HELD, "50000").strip();
    if (!value.matches("\\d{1,9}")) {
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          "Spark's setting %s is '%s'. Set it to a whole number below a billion, such as 50000."
              .formatted(MOST_HELD, value));
    }
    return Integer.parseInt(value);
  }

  @Override
  public boolean isLocal() {
    return context.isLocal();
  }

  @Override
  public synchronized void ship(Path code) {
    if (!jars.containsKey(code)) {
      jars.put(code, job.guarded(() -> Jars.serve(context, code)));
    }
  }

  @Override
  public synchronized void attach(String name, byte[] content) {
    attachments.put(name, job.guarded(() -> context.broadcast(content, BYTES)));
  }

  @Override
  public Parts parts(String query, byte[] step) {
    return job.counted(
        () -> {
          prepareExecutors();
          Dataset<Row> named = job.sql(query);
          int width = named.columns().length;
          Dataset<Row> rows =
              named.toDF(IntStream.range(0, width).mapToObj(i -> "c" + i).toArray(String[]::new));
          Column bytes =
              IntStream.range(0, width - 2)
                  .mapToObj(i -> coalesce(octet_length(col("c" + i)), lit(0)))
                  .reduce(lit(0L), Column::plus);
          Column number = col("c" + (width - 1));
          Row size =
              rows.agg(count(lit(1)), coalesce(sum(bytes), lit(0L)), max(number).cast("long"))
                  .head();
          int partitions = partitions(size.getLong(0), size.getLong(1));
          // Neighbours can share a request, and a partition that is made again has the same parts.
          RDD<Object[]> cells =
              EvenRanges.of(rows, number, size.getLong(2), partitions)
                  .sortWithinPartitions(number)
                  .javaRDD()
                  .map(PartFunctions.cells())
                  .rdd();
          StepFunction<Object[], byte[]> paging = send(step);
          RDD<byte[]> parts = cells.mapPartitions(paging, false, BYTES);
          Runnable release =
              () -> {
                paging.step().destroy();
                cells.cleanShuffleDependencies(false);
              };
          return track(parts, size.getLong(0), release).keep(done -> {});
        });
  }

  private void prepareExecutors() {
    if (isLocal()) {
      // Spark keeps bytes by Kryo, which an application that only runs queries may not have let in.
      for (String name : List.of("java.lang.invoke", "java.nio", "java.util")) {
        JdkAccess.open("java.base", name, SparkContext.class.getModule(), "Apache Spark");
      }
    } else {
      Jars.addBridge(context);
    }
  }

  private int partitions(long rows, long bytes) {
    long cores = context.defaultParallelism();
    long busy = Math.max(cores, Math.min(PARTITIONS_PER_CORE * cores, rows / FEWEST_ROWS));
    return (int) Math.max(busy, 1 + Math.max(rows / MOST_ROWS, bytes / MOST_BYTES));
  }

  synchronized <I, O> StepFunction<I, O> send(byte[] step) {
    return new StepFunction<>(
        context.broadcast(step, BYTES), List.copyOf(jars.values()), Map.copyOf(attachments));
  }

  /** The release frees what Spark would need to make the parts again. */
  synchronized RddParts track(RDD<byte[]> rdd, long rows, Runnable release) {
    var parts = new RddParts(job, this, rdd, rows, release);
    made.add(parts);
    return parts;
  }

  synchronized void forget(RddParts parts) {
    made.remove(parts);
  }

  synchronized void close() {
    if (!context.isStopped()) {
      List.copyOf(made).forEach(RddParts::close);
      ContextLoader.run(() -> attachments.values().forEach(Broadcast::destroy));
    }
    attachments.clear();
  }
}
