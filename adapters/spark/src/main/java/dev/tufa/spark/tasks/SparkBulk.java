package dev.tufa.spark.tasks;

import dev.tufa.core.meter.Progress;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.bulk.Bulk;
import dev.tufa.operators.bulk.Page;
import dev.tufa.spark.cluster.Parts;
import dev.tufa.spark.cluster.Tasks;
import java.io.Serializable;
import java.util.function.Function;
import java.util.function.LongConsumer;

/** Gives types to Spark's {@link Parts}. */
record SparkBulk<T extends Serializable>(Parts parts, Shipper shipper) implements Bulk<T> {
  static SparkBulk<Page> pages(Tasks tasks, Shipper shipper, String query) {
    return new SparkBulk<>(tasks.parts(query, shipper.pack(new Step.Paging())), shipper);
  }

  /** The parts must be pages of answers. */
  void store(String name) {
    parts.store(name, shipper.pack(new Step.Unpaging()));
  }

  @Override
  public <R extends Serializable> Bulk<R> map(Task<T, R> task) {
    return map(new Step.Mapping<>(task), done -> {});
  }

  @Override
  public <R extends Serializable> Bulk<R> map(
      StatementContext context, String step, EmbeddingTask<T, R> task) {
    return map(
        new Step.Embedding<>(
            task, shipper.embedder(context.embedder(), context.progress(), context.cancellation())),
        done ->
            context
                .progress()
                .update(new Progress.Step(step, done, parts.rows(), Progress.Unit.TEXTS)));
  }

  private <R extends Serializable> Bulk<R> map(Step<byte[], byte[]> step, LongConsumer done) {
    return new SparkBulk<>(parts.map(shipper.pack(step), done), shipper);
  }

  @Override
  public <R extends Serializable> R fold(Task<T, R> task, Merge<R> merge) {
    byte[] first = shipper.pack(new Step.Folding<>(task, merge));
    byte[] later = shipper.pack(new Step.Folding<R, R>(result -> result, merge));
    return parts.fold(first, later).stream().map(Bytes::<R>read).reduce(merge::apply).orElseThrow();
  }

  @Override
  public <R extends Serializable> Bulk<R> mapOnDriver(Function<T, R> work) {
    return new SparkBulk<>(
        parts.mapOnDriver(part -> shipper.pack(work.apply(Bytes.<T>read(part)))), shipper);
  }

  @Override
  public void close() {
    parts.close();
  }
}
