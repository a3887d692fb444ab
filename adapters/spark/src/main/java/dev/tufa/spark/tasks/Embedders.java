package dev.tufa.spark.tasks;

import com.google.common.base.Throwables;
import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.disk.FullDisk;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.model.PortableEmbedder;
import dev.tufa.spark.cluster.Site;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The embedders of this process's tasks. An executor keeps those that it opened until it ends. */
final class Embedders {
  private static final Map<String, Embedder> OPEN = new ConcurrentHashMap<>();

  /** Java says why a class did not load only the first time, and Spark reports the last try. */
  private static final Map<String, Throwable> UNLINKED = new ConcurrentHashMap<>();

  /** Stands for an embedder in a step. On a cluster, its parcel is attached under the name. */
  record Ticket(String name, boolean rough) implements Serializable {}

  private Embedders() {}

  /** Lets the tasks of a local Spark use the driver's own, until the result is closed. */
  static Cancellation.Registration lend(String name, Embedder embedder) {
    OPEN.put(name, embedder);
    return () -> OPEN.remove(name);
  }

  static Embedder get(Ticket ticket, Site site) {
    Embedder embedder = OPEN.computeIfAbsent(ticket.name(), name -> open(name, site));
    return ticket.rough() ? embedder.rough() : embedder;
  }

  private static Embedder open(String name, Site site) {
    byte[] parcel = site.attachment(name);
    try {
      Embedder embedder =
          Bytes.<PortableEmbedder.Parcel>read(parcel)
              .open(Files.createTempDirectory(site.folder(), "tufa-model-"));
      // A model loads on first use, and only here is it clear that a failure is one of loading.
      embedder.embed(List.of("ready"), Progress.SILENT, new Cancellation());
      return embedder;
    } catch (IOException | RuntimeException | LinkageError e) {
      if (e instanceof TufaException stop && stop.code() == ErrorCode.CANCELLED) {
        throw stop;
      }
      Throwable root =
          Throwables.getRootCause(isOfLinking(e) ? UNLINKED.computeIfAbsent(name, unused -> e) : e);
      throw new TufaException(
          ErrorCode.MODEL_UNAVAILABLE,
          "Spark's executor %s cannot load the embedding model (%s). %s Or set spark.tufa.driverTexts above the number of distinct texts, so that the driver embeds them."
              .formatted(
                  site.name(), root instanceof TufaException ? root.getMessage() : root, cure(e)));
    }
  }

  private static boolean isOfLinking(Throwable failure) {
    return Throwables.getCausalChain(failure).stream().anyMatch(LinkageError.class::isInstance);
  }

  private static String cure(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    if (FullDisk.caused(failure) || root instanceof FileSystemException) {
      return "Give it a work folder and a java.io.tmpdir that it can write to, with 200 MB free.";
    } else if (root instanceof ClassNotFoundException) {
      return "Executors get only the jars of the classes that an EmbeddingModel holds, so put yours in one jar with its libraries.";
    } else if (isOfLinking(failure)) {
      return "Executors need Linux with glibc, Windows on x86-64 or macOS on Arm, and a work folder and a java.io.tmpdir from which native libraries may run.";
    }
    return "Check that machine's disk. If the driver's copy is damaged, delete the folder models in Tufa's cache.";
  }
}
