package dev.tufa.cli.ask;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.tufa.agent.tool.Chart;
import dev.tufa.cli.terminal.Text;
import dev.tufa.core.meter.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A chart as a table, with bars if it has one series and they would not mislead. */
final class TextChart {
  private static final int MOST_ROWS = 50;
  private static final int LONGEST_BAR = 30;

  private TextChart() {}

  static String of(Chart chart) {
    List<JsonNode> rows = chart.rows().subList(0, Math.min(MOST_ROWS, chart.rows().size()));
    List<List<String>> table = new ArrayList<>();
    table.add(
        Lists.transform(
            Lists.asList(chart.x(), chart.series().toArray(String[]::new)), TextChart::line));
    rows.forEach(
        row -> table.add(Streams.stream(row).map(cell -> line(cell.asText("NULL"))).toList()));
    int[] widths =
        IntStream.rangeClosed(0, chart.series().size())
            .map(i -> table.stream().mapToInt(row -> Text.width(row.get(i))).max().orElse(0))
            .toArray();
    var range = rows.stream().mapToDouble(row -> row.path(1).asDouble()).summaryStatistics();
    boolean bars =
        chart.series().size() == 1
            && !chart.kind().equals("scatter")
            && range.getMin() >= 0
            && Double.isFinite(range.getMax());

    var text = new StringBuilder(line(chart.title())).append('\n');
    for (int i = 0; i < table.size(); i++) {
      double share = bars && i > 0 ? rows.get(i - 1).path(1).asDouble() / range.getMax() : 0;
      String bar = "█".repeat((int) Math.round(LONGEST_BAR * share));
      text.append((aligned(table.get(i), widths) + "  " + bar).stripTrailing()).append('\n');
    }
    if (rows.size() < chart.rows().size()) {
      text.append("and ")
          .append(Figures.count(chart.rows().size() - rows.size(), "more row"))
          .append('\n');
    }
    return text.toString();
  }

  private static String aligned(List<String> cells, int[] widths) {
    var text = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      String gap = " ".repeat(widths[i] - Text.width(cells.get(i)));
      text.append("  ").append(i == 0 ? cells.get(i) + gap : gap + cells.get(i));
    }
    return text.toString();
  }

  private static String line(String text) {
    return Text.harmless(text.replaceAll("\\s+", " "));
  }
}
