package dev.tufa.spark.tasks;

import dev.tufa.core.TufaException;
import dev.tufa.spark.cluster.Runner;
import dev.tufa.spark.cluster.Site;
import java.util.Iterator;
import java.util.function.Supplier;

/** Runs a step on an executor. Each task reads a copy of its own, so threads share nothing. */
public final class StepRunner implements Runner {
  /** Spark and Tufa's libraries each find their plug-ins through the context class loader. */
  private record Within<T>(ClassLoader loader, Iterator<T> elements) implements Iterator<T> {
    @Override
    public boolean hasNext() {
      return call(loader, elements::hasNext);
    }

    @Override
    public T next() {
      return call(loader, elements::next);
    }
  }

  @Override
  public <I, O> Iterator<O> run(byte[] step, Iterator<I> input, Site site) {
    ClassLoader own = StepRunner.class.getClassLoader();
    var fromSpark = new Within<>(Thread.currentThread().getContextClassLoader(), input);
    return new Within<>(own, call(own, () -> Bytes.<Step<I, O>>read(step).run(fromSpark, site)));
  }

  private static <V> V call(ClassLoader loader, Supplier<V> work) {
    Thread thread = Thread.currentThread();
    ClassLoader original = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return work.get();
    } catch (TufaException e) {
      throw Runner.failure(e.code().name(), e.getMessage());
    } finally {
      thread.setContextClassLoader(original);
    }
  }
}
