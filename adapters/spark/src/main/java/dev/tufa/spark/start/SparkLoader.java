package dev.tufa.spark.start;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds an installed Spark and the classes that speak to it. Of the rest of the process it sees
 * only the JDK and Tufa's own classes, so Spark and Tufa each keep their versions of every library.
 */
final class SparkLoader extends URLClassLoader {
  private static final String OWN = "dev.tufa.";
  private static final String BESIDE_SPARK = "dev.tufa.spark.session.";

  static {
    registerAsParallelCapable();
  }

  private final ClassLoader tufa = SparkLoader.class.getClassLoader();

  SparkLoader(List<URL> classPath) {
    super("spark", classPath.toArray(URL[]::new), getPlatformClassLoader());
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (!name.startsWith(BESIDE_SPARK)) {
      return name.startsWith(OWN) ? tufa.loadClass(name) : super.findClass(name);
    }
    try (InputStream file = tufa.getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (file == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] code = file.readAllBytes();
      return defineClass(name, code, 0, code.length, SparkLoader.class.getProtectionDomain());
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  /** An installation's own log goes to the console, which here belongs to the rows. */
  @Override
  public @Nullable URL findResource(String name) {
    if (name.equals("log4j2.properties")) {
      return SparkLoader.class.getResource("silent-log4j2.properties");
    }
    return name.replace('/', '.').startsWith(OWN)
        ? tufa.getResource(name)
        : super.findResource(name);
  }
}
