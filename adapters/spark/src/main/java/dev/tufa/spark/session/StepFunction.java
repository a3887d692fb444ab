package dev.tufa.spark.session;

import dev.tufa.spark.cluster.Runner;
import dev.tufa.spark.cluster.Site;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.SparkEnv;
import org.apache.spark.broadcast.Broadcast;
import scala.Function1;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Runs a step on one partition.
 *
 * @param jars the addresses of the step's class path, or none in the driver's own process
 */
record StepFunction<I, O>(
    Broadcast<byte[]> step, List<String> jars, Map<String, Broadcast<byte[]>> attachments)
    implements Function1<Iterator<I>, Iterator<O>>, Site, Serializable {
  @Override
  public Iterator<O> apply(Iterator<I> input) {
    return CollectionConverters.asScala(
        runner().<I, O>run(step.value(), CollectionConverters.asJava(input), this));
  }

  private Runner runner() {
    ClassLoader loader =
        jars.isEmpty() ? Runner.class.getClassLoader() : ShippedLoader.with(jars, this);
    try {
      return Class.forName(Runner.IMPLEMENTATION, true, loader)
          .asSubclass(Runner.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Executor " + name() + " cannot load Tufa's classes", e);
    }
  }

  @Override
  public String name() {
    return SparkEnv.get().executorId()
        + " on "
        + SparkEnv.get().blockManager().blockManagerId().host();
  }

  @Override
  public Path folder() {
    // Unlike its work folder, a standalone worker clears this when the application ends.
    return SparkEnv.get().blockManager().diskBlockManager().localDirs()[0].toPath();
  }

  @Override
  public byte[] attachment(String name) {
    return Objects.requireNonNull(attachments.get(name)).value();
  }
}
