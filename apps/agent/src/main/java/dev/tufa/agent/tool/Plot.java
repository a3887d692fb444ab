package dev.tufa.agent.tool;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tufa.core.Names;
import dev.tufa.core.meter.Figures;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Rows;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a chart takes from a result. It refuses whatever would be drawn misleadingly.
 */
final class Plot {
  private static final int MOST_SERIES = 8;

  private final String kind;
  private final List<Column> columns;
  private final int axis;
  private final List<Integer> series;

  /** An empty name, or list of names, asks for the default. */
  Plot(String kind, List<Column> columns, String axisName, String seriesNames) {
    this.kind = kind;
    this.columns = columns;
    this.axis = axisName.isEmpty() ? 0 : position(axisName);
    if (seriesNames.isEmpty()) {
      this.series = IntStream.range(0, columns.size()).filter(i -> i != axis).boxed().toList();
    } else if (names().contains(seriesNames)) {
      this.series = List.of(position(seriesNames));
    } else {
      this.series =
          Splitter.on(',')
              .trimResults()
              .omitEmptyStrings()
              .splitToStream(seriesNames)
              .map(this::position)
              .toList();
    }
    series.forEach(this::checkNumeric);
    if (kind.equals("scatter")) {
      checkNumeric(axis);
    }
    int most = kind.equals("pie") ? 1 : MOST_SERIES;
    if (series.isEmpty() || series.size() > most) {
      throw Arguments.mistake(
          "A %s chart takes %s of numbers besides x, not %d."
              .formatted(
                  kind,
                  most == 1 ? "one column" : "from 1 to " + most + " columns",
                  series.size()));
    }
  }

  Chart read(String title, Rows rows) {
    int most =
        switch (kind) {
          case "pie" -> 20;
          case "bar" -> 100;
          default -> 1_000;
        };
    List<JsonNode> points = new ArrayList<>();
    Set<Optional<Object>> seen = new HashSet<>();
    while (rows.next()) {
      if (points.size() == most) {
        throw Arguments.mistake(
            "A %s chart takes at most %s. Group them, or take the top ones with LIMIT."
                .formatted(kind, Figures.count(most, "row")));
      }
      Object place = rows.get(axis);
      ArrayNode point =
          Json.array().add(kind.equals("scatter") ? number(place) : Json.cell(place, 100));
      if (!kind.equals("scatter") && !seen.add(Optional.ofNullable(place))) {
        throw Arguments.mistake(
            "Several rows have the same x. Group by it, and make each series a column, as with SUM(CASE WHEN ...).");
      }
      series.forEach(column -> point.add(number(rows.get(column))));
      if (kind.equals("pie") && point.get(1).asDouble() < 0) {
        throw Arguments.mistake("A pie cannot show a negative number. Make it a bar chart.");
      }
      points.add(point);
    }
    if (points.isEmpty()) {
      throw Arguments.mistake("The query gave no rows, so there is nothing to draw.");
    }
    return new Chart(
        kind, title, names().get(axis), series.stream().map(names()::get).toList(), points);
  }

  /** Drawing needs a number, even if it is rounded. One that is not finite is a gap. */
  private static JsonNode number(@Nullable Object value) {
    JsonNode exact = Json.cell(value, Integer.MAX_VALUE);
    return exact.isTextual() && value instanceof Number number
        ? Json.cell(Double.isFinite(number.doubleValue()) ? number.doubleValue() : null, 0)
        : exact;
  }

  private void checkNumeric(int position) {
    Column column = columns.get(position);
    if (!column.isNumber()) {
      throw Arguments.mistake(
          "The column %s is %s, and the chart needs a number there. Cast it, or name others in x and series."
              .formatted(column.name(), column.typeName()));
    }
  }

  private int position(String name) {
    int position = Iterables.indexOf(names(), name::equalsIgnoreCase);
    if (position < 0) {
      throw Arguments.mistake(
          "The query has no column '%s'. It has %s.".formatted(name, Names.list(names())));
    }
    return position;
  }

  private List<String> names() {
    return Lists.transform(columns, Column::name);
  }
}
