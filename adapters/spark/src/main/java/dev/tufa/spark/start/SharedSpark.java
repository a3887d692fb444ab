package dev.tufa.spark.start;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.DuckDbEngine;
import dev.tufa.duckdb.files.Scratch;
import dev.tufa.planner.engine.Engine;
import dev.tufa.spark.cluster.Cluster;
import dev.tufa.spark.cluster.Starter;
import dev.tufa.spark.engine.SparkEngine;
import dev.tufa.wiring.Overlay;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one Spark context that a process can have. The first user starts it and the last stops it,
 * unless the application had started it.
 */
final class SharedSpark {
  private final Function<Installation, Starter> loading;
  private @Nullable Starter loaded;
  private @Nullable Running running;

  SharedSpark(Function<Installation, Starter> loading) {
    this.loading = loading;
  }

  synchronized Overlay attach(String master, Installation installation) {
    if (loaded == null) {
      loaded = loading.apply(installation);
    }
    Optional<String> current = loaded.runningMaster();
    if (current.isPresent() && !current.get().equals(master)) {
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          "Spark already runs on %s in this process, which can have only one master. Set engine to that, or close what uses it before you connect to %s."
              .formatted(current.get(), master));
    }
    // A context may have stopped under its users, as when its master dropped it.
    if (current.isEmpty()) {
      running = start(loaded, master, installation);
    } else if (running == null) {
      running = new Running(master, loaded.borrow(), Optional.empty());
    }
    running.users++;
    return running;
  }

  private Running start(Starter starter, String master, Installation installation) {
    var folder = new Scratch();
    try {
      return new Running(
          master,
          starter.start(SessionProperties.of(master, installation, folder.path())),
          Optional.of(folder));
    } catch (RuntimeException e) {
      folder.close();
      throw e;
    }
  }

  /** One context, from its first user to its last. */
  private final class Running implements Overlay {
    private final String master;
    private final Cluster cluster;
    private final Optional<Scratch> folder;
    private int users;

    Running(String master, Cluster cluster, Optional<Scratch> folder) {
      this.master = master;
      this.cluster = cluster;
      this.folder = folder;
    }

    @Override
    public String name() {
      return master;
    }

    @Override
    public Engine over(DuckDbEngine local) {
      return new SparkEngine(local, cluster);
    }

    @Override
    public void close() {
      synchronized (SharedSpark.this) {
        if (--users > 0) {
          return;
        }
        if (equals(running)) {
          running = null;
        }
        try {
          cluster.close();
        } finally {
          folder.ifPresent(Scratch::close);
        }
      }
    }
  }
}
