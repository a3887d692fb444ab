package dev.tufa.wiring;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.util.Map;
import java.util.ServiceLoader;

/** Finds the Spark adapter. */
final class Overlays {
  private Overlays() {}

  static Overlay attach(String master, Map<String, String> environment) {
    return ServiceLoader.load(Overlay.Provider.class, Overlays.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new TufaException(
                    ErrorCode.BAD_SETTING,
                    "The engine %s needs Tufa's Spark adapter, which is not on the class path. Use tufa-spark.jar in place of tufa-driver.jar, or add dev.tufa:tufa-spark-adapter to your build. ./tufa adds it if you give --set 'engine=%s'."
                        .formatted(master, master)))
        .attach(master, environment);
  }
}
