package dev.tufa.benchmarks.speed;

import java.util.List;
import java.util.Locale;

/**
 * One run of a statement in a child process.
 *
 * @param gigabytes the most that the process has had resident so far, or NaN if that is unknown
 * @param liveGigabytes the most that its {@link LiveHeap} has found so far
 */
record Lap(double seconds, double gigabytes, double liveGigabytes, List<String> rows) {
  String memory() {
    return Double.isNaN(gigabytes)
        ? "memory unknown"
        : String.format(Locale.ROOT, "peak %.2f GB", gigabytes);
  }
}
