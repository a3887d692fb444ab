package dev.tufa.faults;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.tufa.core.Cancellation;
import dev.tufa.duckdb.DuckDbEngine;
import dev.tufa.duckdb.DuckDbWorkspace;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * What the process and one engine hold, after a full collection.
 *
 * @param arrowObjects Arrow's live allocators and buffers. An allocator fails its statement if it
 *     is closed with memory out, so only these can hold any.
 */
record Footprint(
    int threads,
    long openFiles,
    long temporaryFiles,
    long heapBytes,
    long arrowObjects,
    long workspaces,
    long engineTables,
    long engineBytes) {

  static Footprint of(DuckDbEngine engine, Path temporary) throws IOException, JMException {
    String objects = liveObjects();
    long heapBytes = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    try (var workspace = (DuckDbWorkspace) engine.workspace(new Cancellation());
        Stream<Path> files = Files.walk(temporary)) {
      return new Footprint(
          ManagementFactory.getThreadMXBean().getThreadCount(),
          ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
              ? unix.getOpenFileDescriptorCount()
              : 0,
          files.count(),
          heapBytes,
          count(objects, "org.apache.arrow.memory.(RootAllocator|ArrowBuf)"),
          count(objects, DuckDbWorkspace.class.getName()),
          workspace.number(
              "SELECT (SELECT count(*) FROM duckdb_tables()) + count(*) FROM duckdb_views() WHERE NOT internal"),
          workspace.number(
              "SELECT sum(memory_usage_bytes + temporary_storage_bytes) FROM duckdb_memory()"));
    }
  }

  private static String liveObjects() throws JMException {
    return (String)
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "gcClassHistogram",
                new Object[] {new String[0]},
                new String[] {String[].class.getName()});
  }

  private static long count(String histogram, String classes) {
    return Pattern.compile("(?m)^ *\\d+: +(\\d+) +\\d+ +" + classes + "( .*)?$")
        .matcher(histogram)
        .results()
        .mapToLong(line -> Long.parseLong(line.group(1)))
        .sum();
  }
}
