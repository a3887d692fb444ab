package dev.tufa.spark.tasks;

import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.model.PortableEmbedder;
import dev.tufa.operators.StatementContext;
import dev.tufa.spark.cluster.Tasks;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Sends the executors what one statement's steps need, when they first need it. */
final class Shipper implements AutoCloseable {
  /** A class of each module and library that the operators run on. */
  private static final List<Class<?>> LIBRARIES =
      List.of(
          StepRunner.class,
          TufaException.class,
          StatementContext.class,
          dev.tufa.cost.Embeddings.class,
          com.google.common.collect.Lists.class,
          com.google.common.util.concurrent.internal.InternalFutureFailureAccess.class,
          com.fasterxml.jackson.annotation.JsonValue.class,
          com.fasterxml.jackson.core.JsonParser.class,
          com.fasterxml.jackson.databind.JsonNode.class,
          com.github.benmanes.caffeine.cache.Cache.class,
          net.harawata.appdirs.AppDirs.class,
          org.apache.commons.lang3.StringUtils.class,
          org.apache.commons.text.WordUtils.class,
          org.apache.lucene.util.Version.class);

  private final Tasks tasks;
  private final Set<Class<?>> shipped = new HashSet<>();
  private final Set<String> attached = new HashSet<>();
  private final List<Cancellation.Registration> loans = new ArrayList<>();

  Shipper(Tasks tasks) {
    this.tasks = tasks;
  }

  /** The value as bytes, which the executors now have the classes to read. */
  synchronized byte[] pack(Serializable value) {
    if (tasks.isLocal()) {
      return Bytes.of(value);
    }
    List<Class<?>> classes = new ArrayList<>(LIBRARIES);
    byte[] bytes = Bytes.of(value, classes::add);
    classes.forEach(this::ship);
    return bytes;
  }

  synchronized Embedders.Ticket embedder(
      Embedder embedder, Progress progress, Cancellation cancellation) {
    if (tasks.isLocal()) {
      String name = UUID.randomUUID().toString();
      loans.add(Embedders.lend(name, embedder));
      return new Embedders.Ticket(name, false);
    }
    PortableEmbedder portable = embedder.portable().orElseThrow(() -> unportable("it"));
    if (!attached.contains(portable.name())) {
      try {
        tasks.attach(portable.name(), pack(portable.packer().pack(progress, cancellation)));
      } catch (UncheckedIOException e) {
        throw e.getCause() instanceof NotSerializableException part
            ? unportable("its " + part.getMessage())
            : e;
      }
      portable.libraries().forEach(this::ship);
      attached.add(portable.name());
    }
    return new Embedders.Ticket(portable.name(), portable.rough());
  }

  private static TufaException unportable(String what) {
    return new TufaException(
        ErrorCode.MODEL_UNAVAILABLE,
        "Your EmbeddingModel cannot go to Spark's executors, since %s is not Serializable. Make it so, or leave it out to use Tufa's own. Or set spark.tufa.driverTexts above the number of distinct texts, so that the driver embeds them."
            .formatted(what));
  }

  private void ship(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    // The JDK's classes have no source, or one in its image.
    if (source != null
        && !source.getLocation().getProtocol().equals("jrt")
        && !shipped.contains(type)) {
      tasks.ship(path(source));
      shipped.add(type);
    }
  }

  private static Path path(CodeSource source) {
    try {
      if (source.getLocation().getProtocol().equals("file")) {
        return Path.of(source.getLocation().toURI());
      }
    } catch (URISyntaxException unescaped) {
      return Path.of(source.getLocation().getPath());
    }
    throw new TufaException(
        ErrorCode.UNSUPPORTED,
        "Cannot send %s to Spark's executors. Put it on the class path as a file of its own, and not inside another jar."
            .formatted(source.getLocation()));
  }

  @Override
  public synchronized void close() {
    loans.forEach(Cancellation.Registration::close);
  }
}
