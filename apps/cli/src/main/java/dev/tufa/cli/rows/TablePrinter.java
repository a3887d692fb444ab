package dev.tufa.cli.rows;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.tufa.cli.terminal.Text;
import java.io.IOException;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Prints a table for people. Long texts wrap, and are never cut. Widths are measured a page of rows
 * at a time; a later page that needs wider columns starts under a new header.
 */
final class TablePrinter {
  private static final int PAGE_ROWS = 1000;
  private static final int WIDEST_TEXT = 100;
  private static final int NARROWEST_TEXT = 12;
  private static final int BORDER = 3;

  private final List<Heading> headings;
  private final List<List<String>> header;
  private final Writer output;
  private final int columns;
  private final int[] needed;
  private int[] widths = {};

  TablePrinter(List<Heading> headings, Printing printing) {
    this.headings = headings;
    this.header = headings.stream().map(heading -> lines(heading.name())).toList();
    this.output = printing.output();
    this.columns = printing.columns();
    this.needed = new int[headings.size()];
  }

  void print(ResultSet rows) throws SQLException, IOException {
    measure(header);
    List<List<List<String>>> page = new ArrayList<>();
    while (rows.next()) {
      List<List<String>> cells = new ArrayList<>();
      for (int i = 1; i <= headings.size(); i++) {
        cells.add(lines(Objects.requireNonNullElse(rows.getString(i), "NULL")));
      }
      measure(cells);
      page.add(cells);
      if (page.size() == PAGE_ROWS) {
        printPage(page);
        page.clear();
      }
    }
    printPage(page);
    rule("└", "┴", "┘");
  }

  private static List<String> lines(String text) {
    String plain = text.replace("\r\n", "\n").replace("\t", "    ");
    return Splitter.on('\n').splitToList(Text.harmless(plain));
  }

  private void measure(List<List<String>> cells) {
    for (int i = 0; i < needed.length; i++) {
      for (String line : cells.get(i)) {
        needed[i] = Math.max(needed[i], Text.width(line));
      }
    }
  }

  private void printPage(List<List<List<String>>> page) throws IOException {
    int[] fitted = fit();
    if (!Arrays.equals(fitted, widths)) {
      if (widths.length > 0) {
        rule("└", "┴", "┘");
      }
      widths = fitted;
      rule("┌", "┬", "┐");
      printRow(header);
      rule("├", "┼", "┤");
    }
    for (List<List<String>> cells : page) {
      printRow(cells);
    }
  }

  /** Narrows the widest texts until the table fits the terminal. */
  private int[] fit() {
    int[] fitted = needed.clone();
    for (int most = WIDEST_TEXT; most >= NARROWEST_TEXT; most--) {
      for (int i = 0; i < fitted.length; i++) {
        if (headings.get(i).kind() == Heading.Kind.TEXT) {
          fitted[i] = Math.min(fitted[i], most);
        }
      }
      if (columns == 0 || Arrays.stream(fitted).sum() + BORDER * fitted.length < columns) {
        break;
      }
    }
    return fitted;
  }

  private void printRow(List<List<String>> cells) throws IOException {
    List<List<String>> wrapped = new ArrayList<>();
    for (int i = 0; i < widths.length; i++) {
      int width = widths[i];
      wrapped.add(cells.get(i).stream().flatMap(line -> Text.wrap(line, width).stream()).toList());
    }
    int height = wrapped.stream().mapToInt(List::size).max().orElse(0);
    for (int line = 0; line < height; line++) {
      var text = new StringBuilder("│");
      for (int i = 0; i < widths.length; i++) {
        String part = line < wrapped.get(i).size() ? wrapped.get(i).get(line) : "";
        String gap = " ".repeat(Math.max(0, widths[i] - Text.width(part)));
        boolean right = headings.get(i).kind() == Heading.Kind.NUMBER;
        text.append(' ').append(right ? gap + part : part + gap).append(" │");
      }
      output.append(text).append('\n');
    }
  }

  private void rule(String left, String between, String right) throws IOException {
    output.write(
        Arrays.stream(widths)
            .mapToObj(width -> "─".repeat(width + 2))
            .collect(joining(between, left, right + "\n")));
  }
}
