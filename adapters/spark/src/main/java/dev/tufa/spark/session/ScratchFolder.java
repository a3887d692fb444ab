package dev.tufa.spark.session;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.disk.WorkFolder;
import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** A folder of Tufa's own that the driver and all executors share. It is made when first needed. */
final class ScratchFolder implements AutoCloseable {
  private static final String SETTING = "spark.tufa.scratch";

  private final SparkSession session;
  private @Nullable WorkFolder temporary;
  private @Nullable Place place;
  private volatile boolean probed;
  private volatile boolean outlasts;

  private final SparkListener atEnd =
      new SparkListener() {
        @Override
        public void onApplicationEnd(SparkListenerApplicationEnd end) {
          remove();
        }
      };

  private record Place(FileSystem files, Path root) {}

  ScratchFolder(SparkSession session) {
    this.session = session;
  }

  FileSystem files() {
    return place().files();
  }

  /** A path where nothing lies yet. */
  Path newPath() {
    return new Path(place().root(), UUID.randomUUID().toString());
  }

  Path upload(java.nio.file.Path file) {
    Path location = newPath();
    try {
      files().moveFromLocalFile(new Path(file.toUri()), location);
      return location;
    } catch (IOException e) {
      throw failure(place().root(), e);
    }
  }

  /** Whether an executor may have a folder of its own under this one's name. */
  boolean mayBeUnshared() {
    return !session.sparkContext().isLocal() && "file".equals(place().root().toUri().getScheme());
  }

  /** Runs a check of the executors, unless one has passed or none is needed. */
  void probeOnce(Runnable probe) {
    if (!probed && !session.sparkContext().isLocal()) {
      probe.run();
      probed = true;
    }
  }

  TufaException unshared(String evidence, @Nullable Throwable cause) {
    return new TufaException(
        ErrorCode.BAD_SETTING,
        "Spark's executors do not share the folder %s with the driver. Set Spark's %s to a folder that all can write, as on HDFS, S3 or a shared disk. %s"
            .formatted(place().root().getParent(), SETTING, evidence),
        cause);
  }

  synchronized void delete(Path path) {
    try {
      if (place != null) {
        place.files().delete(path, true);
      }
    } catch (IOException left) {
      // Tidying is no reason to fail.
    }
  }

  /** Has the folder stay until the application ends, since it holds rows of the application's. */
  void outlast() {
    outlasts = true;
  }

  @Override
  public void close() {
    if (!outlasts) {
      session.sparkContext().removeSparkListener(atEnd);
      remove();
    }
  }

  private synchronized void remove() {
    if (place != null) {
      delete(place.root());
      place = null;
    }
    if (temporary != null) {
      temporary.close();
      temporary = null;
    }
  }

  private synchronized Place place() {
    if (place == null) {
      Option<String> named = session.conf().getOption(SETTING);
      if (named.isEmpty() && !session.sparkContext().isLocal()) {
        named = session.sparkContext().getCheckpointDir();
      }
      String parent = named.isEmpty() ? System.getProperty("java.io.tmpdir") : named.get();
      try {
        place =
            open(
                named.isEmpty()
                    ? temporaryIn(parent)
                    : new Path(parent, "tufa-" + UUID.randomUUID()));
      } catch (IOException | IllegalArgumentException e) {
        throw failure(parent, e);
      }
      session.sparkContext().addSparkListener(atEnd);
    }
    return place;
  }

  private Path temporaryIn(String parent) throws IOException {
    temporary = WorkFolder.in(java.nio.file.Path.of(parent), "tufa-");
    return new Path(temporary.path().resolve("spark").toUri());
  }

  private Place open(Path root) throws IOException {
    Configuration settings = session.sessionState().newHadoopConf();
    FileSystem files = root.getFileSystem(settings);
    if (!files.mkdirs(root)) {
      throw new IOException("it cannot be made");
    }
    return new Place(files, files.makeQualified(root));
  }

  private static TufaException failure(Object folder, Exception cause) {
    return new TufaException(
        ErrorCode.BAD_SETTING,
        "Cannot write in the scratch folder %s (%s). Make room there, or name another in Spark's %s."
            .formatted(folder, String.valueOf(cause.getMessage()).replaceAll("\\s+", " "), SETTING),
        cause);
  }
}
