package dev.tufa.models.onnx;

import ai.djl.engine.EngineException;
import com.google.common.base.Throwables;
import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Progress;
import dev.tufa.models.Detached;
import dev.tufa.models.hub.HubModel;
import dev.tufa.models.hub.ModelFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A model in native memory that is fetched and loaded on first use. Freeing it under a running
 * thread would crash the process, so closing waits for those that are using it.
 */
public final class LocalModel<T extends LocalModel.Loaded> implements AutoCloseable {
  private final ModelFiles files;
  private final HubModel source;
  private final Loader<T> loader;
  private final ReadWriteLock lock = new ReentrantReadWriteLock();
  private volatile @Nullable T model;
  private boolean closed;

  /** What holds the native memory. */
  public interface Loaded extends AutoCloseable {
    @Override
    void close();
  }

  /** Loads a model from the folder that holds its files. */
  public interface Loader<T> {
    T load(Path folder) throws IOException;
  }

  public LocalModel(ModelFiles files, HubModel source, Loader<T> loader) {
    this.files = files;
    this.source = source;
    this.loader = loader;
  }

  public boolean isDownloaded() {
    return files.has(source);
  }

  /** Fetches and loads the model, unless that has been done. */
  public void prepare(Progress progress, Cancellation cancellation) {
    if (model != null) {
      return;
    }
    Path folder = files.fetch(source, progress, cancellation);
    Detached.finishing(() -> loadOnce(folder), cancellation);
  }

  private void loadOnce(Path folder) {
    lock.writeLock().lock();
    try {
      if (model == null && !closed) {
        model = load(folder);
      }
    } finally {
      lock.writeLock().unlock();
    }
  }

  /** Reads something from the model's files, which are fetched if need be, without loading it. */
  public <R> R read(Loader<R> reader, Progress progress, Cancellation cancellation) {
    Path folder = files.fetch(source, progress, cancellation);
    try {
      return reader.load(folder);
    } catch (IOException e) {
      throw unreadable(folder, e);
    }
  }

  /** Lends out the prepared model. */
  public <R> R use(Function<T, R> work) {
    lock.readLock().lock();
    try {
      T loaded = model;
      if (loaded == null) {
        throw Cancellation.exception();
      }
      return work.apply(loaded);
    } finally {
      lock.readLock().unlock();
    }
  }

  @Override
  public void close() {
    lock.writeLock().lock();
    try {
      closed = true;
      if (model != null) {
        model.close();
        model = null;
      }
    } finally {
      lock.writeLock().unlock();
    }
  }

  private T load(Path folder) {
    // DJL finds its engines through this loader, and a BI tool's does not see its drivers' jars.
    Thread thread = Thread.currentThread();
    ClassLoader original = thread.getContextClassLoader();
    thread.setContextClassLoader(LocalModel.class.getClassLoader());
    try {
      configureDjl(folder);
      return loader.load(folder);
    } catch (IOException e) {

      throw unreadable(folder, e);
    } catch (LinkageError | EngineException e) {
      throw new TufaException(
          ErrorCode.MODEL_UNAVAILABLE,
          "Cannot run the model %s on this machine (%s). Local models need Linux with glibc, Windows on x86-64 or macOS on Arm. Elsewhere, name a hosted model in the setting llm and set mode=exact."
              .formatted(source.repository(), Throwables.getRootCause(e).getMessage()),
          e);
    } finally {
      thread.setContextClassLoader(original);
    }
  }

  private TufaException unreadable(Path folder, IOException cause) {
    return new TufaException(
        ErrorCode.MODEL_UNAVAILABLE,
        "Cannot load the model %s (%s). Check that the disk has room, or delete %s to have it fetched again."
            .formatted(source.repository(), cause.getMessage(), folder),
        cause);
  }

  /**
   * DJL takes these only as system properties, and would otherwise report its use to its makers.
   */
  private static void configureDjl(Path folder) {
    System.setProperty("OPT_OUT_TRACKING", "true");
    System.setProperty("ai.djl.offline", "true");
    System.getProperties().putIfAbsent("ai.djl.onnx.disable_alternative", "true");
    System.getProperties()
        .putIfAbsent("ENGINE_CACHE_DIR", folder.resolveSibling("native").toString());
  }
}
