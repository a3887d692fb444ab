package dev.tufa.spark.session;

import dev.tufa.spark.cluster.Runner;
import dev.tufa.spark.cluster.Site;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.SparkEnv;

/** Tufa's classes and libraries on an executor. They see the JDK, and nothing of Spark's. */
final class ShippedLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  /** A process has just one, since a native library can belong to only one loader. */
  private static final ShippedLoader INSTANCE = new ShippedLoader();

  private final Set<String> fetched = new HashSet<>();

  private ShippedLoader() {
    super("tufa", new URL[0], ClassLoader.getPlatformClassLoader());
  }

  /** The loader, once it has fetched from the driver those of the jars that it lacks. */
  static synchronized ClassLoader with(List<String> jars, Site site) {
    for (String jar : jars) {
      if (!INSTANCE.fetched.contains(jar)) {
        INSTANCE.fetch(jar, site);
      }
    }
    return INSTANCE;
  }

  private void fetch(String jar, Site site) {
    Path copy = site.folder().resolve(jar.substring(jar.lastIndexOf('/') + 1));
    try (InputStream in = Channels.newInputStream(SparkEnv.get().rpcEnv().openChannel(jar))) {
      Files.copy(in, copy, StandardCopyOption.REPLACE_EXISTING);
      addURL(copy.toUri().toURL());
      fetched.add(jar);
    } catch (IOException e) {
      throw Runner.failure(
          "MODEL_UNAVAILABLE",
          "Spark's executor %s cannot fetch Tufa's classes (%s). Give it a local folder (spark.local.dir) that it can write to, with 300 MB free."
              .formatted(site.name(), e));
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    for (Class<?> shared : List.of(Runner.class, Site.class)) {
      if (shared.getName().equals(name)) {
        return shared;
      }
    }
    return super.loadClass(name, resolve);
  }
}
