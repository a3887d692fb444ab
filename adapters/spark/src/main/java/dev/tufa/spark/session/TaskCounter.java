package dev.tufa.spark.session;

import dev.tufa.core.meter.Progress;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.spark.SparkStageInfo;
import org.apache.spark.SparkStatusTracker;
import scala.jdk.javaapi.OptionConverters;

/** Reports how many tasks of a tag's jobs are done, if they take long enough to be worth it. */
final class TaskCounter implements AutoCloseable {
  private static final int EVERY_MILLISECONDS = 500;

  private final SparkStatusTracker tracker;
  private final String tag;
  private final Progress progress;
  private boolean open = true;
  private long total;

  TaskCounter(SparkStatusTracker tracker, String tag, Progress progress) {
    this.tracker = tracker;
    this.tag = tag;
    this.progress = progress;
  }

  void countLater() {
    CompletableFuture.delayedExecutor(EVERY_MILLISECONDS, TimeUnit.MILLISECONDS)
        .execute(this::count);
  }

  private synchronized void count() {
    if (!open) {
      return;
    }
    countLater();
    // A later job lists the stages whose output it reuses, and never starts them.
    SparkStageInfo[] stages =
        stageIds()
            .mapToObj(id -> OptionConverters.toJava(tracker.getStageInfo(id)))
            .flatMap(stage -> stage.filter(it -> it.submissionTime() > 0).stream())
            .toArray(SparkStageInfo[]::new);
    total = Arrays.stream(stages).mapToLong(SparkStageInfo::numTasks).sum();
    report(Arrays.stream(stages).mapToLong(SparkStageInfo::numCompletedTasks).sum());
  }

  private IntStream stageIds() {
    return Arrays.stream(tracker.getJobIdsForTag(tag))
        .mapToObj(id -> OptionConverters.toJava(tracker.getJobInfo(id)))
        .flatMap(job -> job.stream())
        .flatMapToInt(job -> Arrays.stream(job.stageIds()))
        .distinct();
  }

  /** The work has succeeded, so a bar that was shown is filled. */
  synchronized void finish() {
    open = false;
    report(total);
  }

  private void report(long done) {
    if (total > 0) {
      progress.update(
          new Progress.Step("Running on Spark", Math.min(done, total), total, Progress.Unit.TASKS));
    }
  }

  @Override
  public synchronized void close() {
    open = false;
  }
}
