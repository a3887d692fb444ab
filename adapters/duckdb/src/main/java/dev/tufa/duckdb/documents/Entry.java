package dev.tufa.duckdb.documents;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableList;
import dev.tufa.core.meter.Figures;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.Restriction;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file in a {@link Folder}, and what can be said of it without opening it. */
record Entry(Folder folder, Path path) {
  private static final ImmutableList<Column> COLUMNS =
      ImmutableList.of(
          Column.of("path", "VARCHAR"),
          Column.of("folder", "VARCHAR"),
          Column.of("type", "VARCHAR"),
          Column.of("bytes", "BIGINT"),
          Column.of("modified", "TIMESTAMP"));

  private static final int MEGABYTE = 1_000_000;

  /** The columns of a table of files: those that every file has, and then its own. */
  static List<Column> columnsAnd(Column... own) {
    return ImmutableList.<Column>builder().addAll(COLUMNS).add(own).build();
  }

  /** Whether a column is demanded that only the file's content can give. */
  static boolean needsContent(Demand demand) {
    return demand.columns().length() > COLUMNS.size();
  }

  /** Its path from the folder, spelled alike on every system. */
  String name() {
    return Joiner.on('/').join(folder.root().relativize(path));
  }

  String type() {
    return Folder.typeOf(path);
  }

  /** The demanded values, of the file's columns and then the table's own. */
  List<@Nullable Object> row(Demand demand, @Nullable Object... own) {
    List<@Nullable Object> row = new ArrayList<>();
    for (int column : demand.columns()) {
      row.add(column < COLUMNS.size() ? value(column) : own[column - COLUMNS.size()]);
    }
    return row;
  }

  boolean isNeededBy(Demand demand) {
    return demand.alternatives().stream().anyMatch(all -> all.stream().allMatch(this::mayPass));
  }

  /** Refuses what may not be read, before any of it is. */
  void checkReadable(int megabytes) throws IOException {
    if (!folder.isInsideSources(path)) {
      throw new Unreadable("It is a link to a file outside the sources. Copy that file here.");
    } else if (!Files.isReadable(path)) {
      throw new Unreadable("You have no permission to read it.");
    } else if (!Files.isRegularFile(path)) {
      throw new Unreadable("It is not an ordinary file.");
    } else if (Files.size(path) > (long) megabytes * MEGABYTE) {
      throw new Unreadable(
          "It has %s, and a .%s file may have at most %s MB. Split it, or save it smaller."
              .formatted(Figures.count(Files.size(path), "byte"), type(), megabytes));
    }
  }

  private Object value(int column) {
    return switch (COLUMNS.get(column).name()) {
      case "path" -> name();
      case "folder" -> name().substring(0, Math.max(0, name().lastIndexOf('/')));
      case "type" -> type();
      case "bytes" -> BigDecimal.valueOf(path.toFile().length());
      default ->
          LocalDateTime.ofInstant(
                  Instant.ofEpochMilli(path.toFile().lastModified()), ZoneOffset.UTC)
              .truncatedTo(ChronoUnit.SECONDS)
              .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
    };
  }

  private boolean mayPass(Restriction restriction) {
    if (restriction.column() >= COLUMNS.size()) {
      return true;
    }
    Object value = value(restriction.column());
    return restriction.values().stream()
        .mapToInt(constant -> compare(value, constant))
        .anyMatch(
            order ->
                switch (restriction.test()) {
                  case IN -> order == 0;
                  case LESS -> order < 0;
                  case AT_MOST -> order <= 0;
                  case MORE -> order > 0;
                  case AT_LEAST -> order >= 0;
                });
  }

  private static int compare(Object value, Object constant) {
    if (constant instanceof BigDecimal number) {
      return ((BigDecimal) value).compareTo(number);
    }
    return constant instanceof LocalDateTime time
        ? LocalDateTime.parse(value.toString()).compareTo(time)
        : value.toString().compareTo(constant.toString());
  }
}
