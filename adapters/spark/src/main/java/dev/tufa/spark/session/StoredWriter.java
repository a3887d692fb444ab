package dev.tufa.spark.session;

import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Observation;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.concurrent.Await;
import scala.concurrent.duration.FiniteDuration;

/** Has the executors write rows to the scratch folder, and sees that none is lost there. */
record StoredWriter(ScratchFolder scratch) {
  private static final FiniteDuration COUNT_PATIENCE = new FiniteDuration(2, TimeUnit.MINUTES);

  /** The columns are named c0, c1 and so on. A failure leaves nothing behind. */
  StoredFiles write(Dataset<Row> rows) throws IOException, InterruptedException, TimeoutException {
    Dataset<Row> named =
        rows.toDF(
            IntStream.range(0, rows.columns().length)
                .mapToObj(i -> "c" + i)
                .toArray(String[]::new));
    Path folder = scratch.newPath();
    boolean written = false;
    try {
      StoredFiles files = scratch.mayBeUnshared() ? counted(named, folder) : save(named, folder);
      written = true;
      return files;
    } finally {
      if (!written) {
        scratch.delete(folder);
      }
    }
  }

  /** Has each core write a row and read one, so that a wrong folder is named as the cause. */
  void probe(SparkSession session, Guard guard) {
    int tasks = session.sparkContext().defaultParallelism();
    try {
      guard.run(
          () -> {
            StoredFiles files = write(session.range(0, tasks, 1, tasks).toDF());
            try {
              return files.read(session).collectAsList();
            } finally {
              scratch.delete(files.location());
            }
          },
          Duration.ZERO);
    } catch (TufaException e) {
      throw e.code() == ErrorCode.BAD_SOURCE || e.code() == ErrorCode.INTERNAL
          ? scratch.unshared(e.getMessage(), e)
          : e;
    }
  }

  /**
   * An executor that writes to a disk of its own reports success, and its rows are just missing.
   */
  private StoredFiles counted(Dataset<Row> rows, Path folder)
      throws IOException, InterruptedException, TimeoutException {
    var observation = new Observation();
    StoredFiles files = save(rows.observe(observation, count(lit(1)).as("rows")), folder);
    Await.ready(observation.future(), COUNT_PATIENCE);
    if (observation.getAsJava().get("rows") instanceof Long sent && sent > files.rows()) {
      throw scratch.unshared("Only %d of %d rows arrived.".formatted(files.rows(), sent), null);
    }
    return files;
  }

  private StoredFiles save(Dataset<Row> rows, Path folder) throws IOException {
    rows.write().parquet(folder.toString());
    return StoredFiles.at(folder, rows.schema(), scratch.files());
  }
}
