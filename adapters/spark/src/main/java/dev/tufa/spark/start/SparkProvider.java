package dev.tufa.spark.start;

import dev.tufa.wiring.Overlay;
import java.util.Map;

/** The service through which the setting engine reaches Spark. */
public final class SparkProvider implements Overlay.Provider {
  private static final SharedSpark SPARK = new SharedSpark(Loading::starter);

  @Override
  public Overlay attach(String master, Map<String, String> environment) {
    return SPARK.attach(master, new Installation(environment));
  }
}
