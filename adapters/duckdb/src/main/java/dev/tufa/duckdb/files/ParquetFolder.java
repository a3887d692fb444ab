package dev.tufa.duckdb.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.tufa.core.Names;
import dev.tufa.duckdb.Found;
import dev.tufa.duckdb.sql.Spelling;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder of Parquet files that are parts of one table, as Spark, Hive and DuckDB write them. */
public record ParquetFolder(Path folder, List<Path> parts) {
  private static final int MOST_DEPTH = 20;
  private static final Pattern PARTITION = Pattern.compile("([^=]+)=(.*)");
  private static final Pattern PART = Pattern.compile("(part[-.]\\d.*|data_\\d{1,3})\\.parquet");
  private static final String NO_VALUE = "NULL|__HIVE_DEFAULT_PARTITION__";

  /** Empty unless the folder holds partitions alone, or parts alone. */
  public static Optional<ParquetFolder> of(Path folder) {
    if (!Files.isDirectory(folder)) {
      return Optional.empty();
    }
    try (Stream<Path> entries = Files.list(folder);
        Stream<Path> below = Files.walk(folder, MOST_DEPTH, FileVisitOption.FOLLOW_LINKS)) {
      if (!entries
          .filter(entry -> isData(entry.getFileName()))
          .allMatch(entry -> belongs(entry, folder))) {
        return Optional.empty();
      }
      List<Path> parts =
          below
              .filter(file -> Files.isRegularFile(file) && isData(folder.relativize(file)))
              .sorted()
              .toList();
      return parts.stream().anyMatch(part -> part.toString().endsWith(".parquet"))
              && parts.stream().allMatch(part -> isInPartitions(part, folder))
          ? Optional.of(new ParquetFolder(folder, parts))
          : Optional.empty();
    } catch (IOException | UncheckedIOException unreadable) {
      return Optional.empty();
    }
  }

  public static boolean isNamedAsPart(Path file) {
    return PART.matcher(String.valueOf(file.getFileName())).matches();
  }

  /** Another file in such a folder would add its rows to the table, or put an end to it. */
  public static void refuseAdding(Path folder) {
    if (of(folder).isPresent()) {
      throw FileJob.refusal(
          "The files in %s are the parts of one table, which another file would spoil. Save in another folder."
              .formatted(folder));
    }
  }

  public boolean isPartitioned() {
    return !folder.equals(parts.get(0).getParent());
  }

  public String name() {
    return String.valueOf(folder.getFileName()).replaceFirst("(?<=.)\\.parquet$", "");
  }

  public Object state() {
    return List.of(parts, parts.stream().map(Found::stateOf).toList());
  }

  /** What stands after FROM. The folders' names are columns, by which the engine skips files. */
  public String sql() {
    Map<String, List<String>> own = new LinkedHashMap<>();
    parts.forEach(part -> addKeys(folder.relativize(requireNonNull(part.getParent())), own));
    // The engine takes the folders above the table's own for partitions too.
    Map<String, List<String>> above = new LinkedHashMap<>();
    addKeys(folder, above);
    above.keySet().removeAll(own.keySet());
    String files = parts.stream().map(Spelling::path).collect(joining(", ", "[", "]"));
    if (own.isEmpty()) {
      return "read_parquet(" + files + ", union_by_name = true, hive_partitioning = false)";
    }
    return "(SELECT *%s FROM read_parquet(%s, union_by_name = true, hive_partitioning = true, hive_types = {%s}))"
        .formatted(
            above.isEmpty()
                ? ""
                : above.keySet().stream()
                    .map(Names::quoted)
                    .collect(joining(", ", " EXCLUDE (", ")")),
            files,
            own.entrySet().stream()
                .map(key -> Spelling.string(key.getKey()) + ": '" + type(key.getValue()) + "'")
                .collect(joining(", ")));
  }

  private static String type(List<String> values) {
    List<String> given = values.stream().filter(value -> !value.matches(NO_VALUE)).toList();
    if (given.stream().allMatch(value -> value.matches("0|-?[1-9]\\d{0,17}"))) {
      return "BIGINT";
    }
    return given.stream().allMatch(value -> value.matches("\\d{4}-\\d\\d-\\d\\d"))
        ? "DATE"
        : "VARCHAR";
  }

  private static void addKeys(Path path, Map<String, List<String>> keys) {
    for (Path step : path) {
      Matcher partition = PARTITION.matcher(step.toString());
      if (partition.matches()) {
        keys.computeIfAbsent(partition.group(1), key -> new ArrayList<>()).add(partition.group(2));
      }
    }
  }

  private static boolean isInPartitions(Path part, Path folder) {
    return Streams.stream(folder.relativize(requireNonNull(part.getParent())))
        .map(Path::toString)
        .allMatch(step -> step.isEmpty() || PARTITION.matcher(step).matches());
  }

  private static boolean belongs(Path entry, Path folder) {
    String name = entry.getFileName().toString();
    return Files.isDirectory(entry)
        ? PARTITION.matcher(name).matches()
        : isNamedAsPart(entry) || folder.toString().endsWith(".parquet");
  }

  /** Writers leave markers, checksums and unfinished work under such names. */
  private static boolean isData(Path relative) {
    return Streams.stream(relative).noneMatch(step -> step.toString().matches("\\..*|_[^=]*"));
  }
}
