package dev.tufa.spark.cluster;

import java.nio.file.Path;
import java.util.List;

/**
 * A table's Parquet files on the driver's disk, and the columns to read of them.
 *
 * @param root the only file, or the folder that holds the files and their partitions
 */
public record ParquetTable(Path root, List<Path> files, List<Field> columns) {
  public long bytes() {
    return files.stream().mapToLong(file -> file.toFile().length()).sum();
  }
}
