package dev.tufa.spark.session;

import static dev.tufa.spark.session.SessionTasks.BYTES;

import dev.tufa.spark.cluster.Parts;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.apache.spark.HashPartitioner;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;

/** Parts as an RDD. Its lineage outlives it for as long as parts that were made of it are open. */
final class RddParts implements Parts {
  /** So many results meet in one task, or at last on the driver. */
  private static final int FAN_IN = 8;

  private final SessionJob job;
  private final SessionTasks tasks;
  private final RDD<byte[]> rdd;
  private final long rows;
  private final Runnable release;
  private final AtomicBoolean open = new AtomicBoolean(true);
  private final AtomicInteger users = new AtomicInteger(1);

  RddParts(SessionJob job, SessionTasks tasks, RDD<byte[]> rdd, long rows, Runnable release) {
    this.job = job;
    this.tasks = tasks;
    this.rdd = rdd;
    this.rows = rows;
    this.release = release;
  }

  @Override
  public long rows() {
    return rows;
  }

  @Override
  public Parts map(byte[] step, LongConsumer done) {
    RDD<byte[]> input = parts();
    return job.guarded(
        () -> {
          StepFunction<byte[], byte[]> function = tasks.send(step);
          users.incrementAndGet();
          Runnable releaseBoth =
              () -> {
                function.step().destroy();
                leave();
              };
          return tasks
              .track(input.mapPartitions(function, false, BYTES), rows, releaseBoth)
              .keep(done);
        });
  }

  /** Computes the parts now, and leaves them on the executors' disks. */
  RddParts keep(LongConsumer done) {
    int partitions = rdd.persist(StorageLevel.DISK_ONLY()).getNumPartitions();
    var finished = new AtomicInteger();
    done.accept(0);
    rdd.context()
        .runJob(
            rdd,
            new PartFunctions.Count(),
            (partition, count) -> {
              done.accept(rows * finished.incrementAndGet() / partitions);
              return BoxedUnit.UNIT;
            },
            ClassTag.<Integer>apply(Integer.class));
    return this;
  }

  /** Spark's own treeReduce would merge on the driver with the executors' class loader. */
  @Override
  public List<byte[]> fold(byte[] step, byte[] merge) {
    RDD<byte[]> input = parts();
    return job.counted(
        () -> {
          StepFunction<byte[], byte[]> folding = tasks.send(step);
          StepFunction<byte[], byte[]> merging = tasks.send(merge);
          RDD<byte[]> results = input.mapPartitions(folding, false, BYTES);
          try {
            while (results.getNumPartitions() > FAN_IN) {
              var fewer = new HashPartitioner((results.getNumPartitions() + FAN_IN - 1) / FAN_IN);
              results =
                  results
                      .toJavaRDD()
                      .mapToPair(PartFunctions.keyed())
                      .partitionBy(fewer)
                      .values()
                      .rdd()
                      .mapPartitions(merging, false, BYTES);
            }
            return results.toJavaRDD().collect();
          } finally {
            folding.step().destroy();
            merging.step().destroy();
            results.cleanShuffleDependencies(false);
          }
        });
  }

  @Override
  public Parts mapOnDriver(UnaryOperator<byte[]> work) {
    var files = new PartFiles(job);
    boolean written = false;
    try {
      files.write(parts(), work);
      Parts result = tasks.track(files.read(), rows, files::delete);
      written = true;
      return result;
    } finally {
      if (!written) {
        files.delete();
      }
    }
  }

  @Override
  public void store(String name, byte[] step) {
    RDD<byte[]> input = parts();
    job.adopt(
        name,
        job.counted(
            () -> {
              StepFunction<byte[], Object[]> function = tasks.send(step);
              try {
                return new AnswerFiles(job.scratch())
                    .write(
                        input.mapPartitions(function, false, ClassTag.apply(Object[].class)), rows);
              } finally {
                function.step().destroy();
              }
            }));
  }

  private RDD<byte[]> parts() {
    if (!open.get()) {
      throw new IllegalStateException("The parts have been freed");
    }
    return rdd;
  }

  @Override
  public void close() {
    if (open.getAndSet(false) && !rdd.context().isStopped()) {
      tasks.forget(this);
      ContextLoader.run(
          () -> {
            rdd.unpersist(false);
            leave();
          });
    }
  }

  private void leave() {
    if (users.decrementAndGet() == 0) {
      release.run();
    }
  }
}
