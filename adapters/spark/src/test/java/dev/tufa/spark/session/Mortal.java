package dev.tufa.spark.session;

import java.io.File;
import java.util.Map;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;

/**
 * Once a file exists, kills the first executor that has done a task's work, before it can report
 * it. It is in this package so that it is loaded beside Spark.
 */
public final class Mortal implements SparkPlugin, ExecutorPlugin {
  /** The property of Spark that names the file. */
  public static final String TRIGGER = "spark.mortal.trigger";

  private File trigger;

  @Override
  public DriverPlugin driverPlugin() {
    return null;
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return this;
  }

  @Override
  public void init(PluginContext context, Map<String, String> unused) {
    trigger = new File(context.conf().get(TRIGGER));
  }

  @Override
  public void onTaskSucceeded() {
    // Only one executor can delete it. A halt, like SIGKILL, lets nothing tidy up.
    if (trigger.delete()) {
      Runtime.getRuntime().halt(137);
    }
  }
}
