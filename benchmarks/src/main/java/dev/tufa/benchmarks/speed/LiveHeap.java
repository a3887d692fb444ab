package dev.tufa.benchmarks.speed;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.DoubleAccumulator;

/** Samples what a full collection leaves on this process's heap, if a system property asks. */
final class LiveHeap {
  static final String PROPERTY = "tufa.benchmarks.liveHeap";

  /** The process runs for so many times as long as a sample stopped it. */
  private static final int RUN_PER_PAUSE = 20;

  private final DoubleAccumulator peak = new DoubleAccumulator(Math::max, 0);

  LiveHeap() {
    if (Boolean.getBoolean(PROPERTY)) {
      var thread = new Thread(this::sample, "live-heap");
      thread.setDaemon(true);
      thread.start();
    }
  }

  double peakGigabytes() {
    return peak.get();
  }

  private void sample() {
    try {
      while (true) {
        long start = System.nanoTime();
        System.gc();
        long bytes =
            ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(MemoryPoolMXBean::getCollectionUsage)
                .mapToLong(usage -> usage == null ? 0 : usage.getUsed())
                .sum();
        peak.accumulate(bytes / 1e9);
        TimeUnit.NANOSECONDS.sleep(RUN_PER_PAUSE * (System.nanoTime() - start));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
