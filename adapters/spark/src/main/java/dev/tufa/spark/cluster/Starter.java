package dev.tufa.spark.cluster;

import java.util.Map;
import java.util.Optional;

/** A Spark that is loaded. A process can run only one context of it at a time. */
public interface Starter {
  /** The master of the context that is running, whoever started it. */
  Optional<String> runningMaster();

  /** Starts a context with these Spark properties, or fails with cause and cure. */
  Cluster start(Map<String, String> properties);

  /** The session of the running context, which closing leaves running. */
  Cluster borrow();
}
