package dev.tufa.spark.start;

import com.google.common.base.Throwables;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.spark.cluster.Starter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Properties;

/** Loads the Spark on the class path, or else the one that is installed. */
final class Loading {
  private static final String STARTER = "dev.tufa.spark.session.SessionStarter";
  private static final String OF_SPARK_SQL = "org/apache/spark/sql/execution/SparkPlan.class";
  private static final String CURE =
      "Install Spark 4 and set SPARK_HOME to its folder, or set engine to duckdb.";

  private Loading() {}

  static Starter starter(Installation installation) {
    ClassLoader own = Loading.class.getClassLoader();
    return own.getResource(OF_SPARK_SQL) != null
        ? starter(own, "on the class path")
        : installed(installation);
  }

  static Starter installed(Installation installation) {
    Path home =
        installation
            .home()
            .orElseThrow(
                () ->
                    new TufaException(
                        ErrorCode.BAD_SETTING,
                        "The setting engine asks for Spark, but SPARK_HOME is not set and no spark-submit is on the PATH. "
                            + CURE));
    String place = "in " + home;
    try {
      var loader = new SparkLoader(installation.classPath(home));
      try {
        return starter(loader, place);
      } catch (TufaException e) {
        loader.close();
        throw e;
      }
    } catch (IOException e) {
      throw unfit(place, e);
    }
  }

  private static Starter starter(ClassLoader loader, String place) {
    try (InputStream build = loader.getResourceAsStream("spark-version-info.properties")) {
      if (build == null) {
        throw new TufaException(
            ErrorCode.BAD_SETTING,
            "The setting engine asks for Spark, but Spark's jars are not %s. %s"
                .formatted(place, CURE));
      }
      var properties = new Properties();
      properties.load(build);
      String version = properties.getProperty("version", "unknown");
      if (!version.startsWith("4.")) {
        throw new TufaException(
            ErrorCode.UNSUPPORTED,
            "The Spark %s is version %s, and Tufa needs version 4. %s"
                .formatted(place, version, CURE));
      }
      return loader.loadClass(STARTER).asSubclass(Starter.class).getConstructor().newInstance();
    } catch (IOException | ReflectiveOperationException | LinkageError e) {
      throw e.getCause() instanceof TufaException known ? known : unfit(place, e);
    }
  }

  private static TufaException unfit(String place, Throwable cause) {
    return new TufaException(
        ErrorCode.BAD_SETTING,
        "The Spark %s cannot be loaded (%s). %s"
            .formatted(place, Throwables.getRootCause(cause), CURE),
        cause);
  }
}
