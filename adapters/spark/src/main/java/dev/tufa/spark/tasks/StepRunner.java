package dev.tufa.spark.tasks;

import dev.tufa.core.TufaException;
import dev.tufa.spark.cluster.Runner;
import dev.tufa.spark.cluster.Site;
import java.nio.file.Path;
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

  /** Spark looks for the codec of a broadcast in the same way. */
  private record SiteWithin(ClassLoader loader, Site site) implements Site {
    @Override
    public String name() {
      return call(loader, site::name);
    }

    @Override
    public Path folder() {
      return call(loader, site::folder);
    }

    @Override
    public byte[] attachment(String name) {
      return call(loader, () -> site.attachment(name));
    }
  }

  @Override
  public <I, O> Iterator<O> run(byte[] step, Iterator<I> input, Site site) {
    ClassLoader own = StepRunner.class.getClassLoader();
    ClassLoader sparks = Thread.currentThread().getContextClassLoader();
    var rows = new Within<>(sparks, input);
    var place = new SiteWithin(sparks, site);
    return new Within<>(own, call(own, () -> Bytes.<Step<I, O>>read(step).run(rows, place)));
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
