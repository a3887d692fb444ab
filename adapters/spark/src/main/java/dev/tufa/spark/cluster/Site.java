package dev.tufa.spark.cluster;

import java.nio.file.Path;

/** The executor that runs a step. */
public interface Site {
  /** Such as "3 on worker-7". */
  String name();

  /** A folder on its disk, which goes when it does. */
  Path folder();

  /** Fetches what was {@link Tasks#attach attached}. */
  byte[] attachment(String name);
}
