package dev.tufa.operators.bulk;

import dev.tufa.core.model.Embedder;
import dev.tufa.operators.StatementContext;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.function.Function;

/**
 * At least one part, each of which lies with one of the engine's workers and fits in its memory.
 * The parts last until this is closed, or else until the statement ends.
 *
 * <p>A task is broadcast with all that it captures. It may run more than once, and so must do
 * nothing but compute: the LLM, the store and the budget are for the driver alone.
 */
public interface Bulk<T extends Serializable> extends AutoCloseable {
  /** Work on one part. */
  interface Task<T, R> extends Serializable {
    R apply(T part);
  }

  /** The same with the worker's copy of an embedder. */
  interface EmbeddingTask<T, R> extends Serializable {
    R apply(T part, Embedder embedder);
  }

  /** Combines two results, to the same effect in any order. It may change and return either. */
  interface Merge<R> extends Serializable {
    R apply(R first, R second);
  }

  /** Merges lists, whose order then means nothing. */
  @SuppressWarnings("NonApiType") // What a task gives must be serializable.
  static <E> ArrayList<E> concat(ArrayList<E> first, ArrayList<E> second) {
    first.addAll(second);
    return first;
  }

  /** Runs a task on each part now, and keeps the results with the workers. */
  <R extends Serializable> Bulk<R> map(Task<T, R> task);

  /** The same for a task that embeds. The step names it to whoever watches the progress. */
  <R extends Serializable> Bulk<R> map(
      StatementContext context, String step, EmbeddingTask<T, R> task);

  /** Runs a task on each part, and merges the results before they reach the driver. */
  <R extends Serializable> R fold(Task<T, R> task, Merge<R> merge);

  /** Brings the parts to the driver one after another, and hands what it makes of them back. */
  <R extends Serializable> Bulk<R> mapOnDriver(Function<T, R> work);

  @Override
  void close();
}
