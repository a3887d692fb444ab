package dev.tufa.cli.rows;

import dev.tufa.core.meter.Figures;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Prints CSV with a header. NULL is an empty field, and an empty text is a pair of quotes. */
final class CsvPrinter {
  /** What a spreadsheet would run: a text that starts as a formula does, and is no number. */
  private static final Pattern FORMULA = Pattern.compile("(?![-+][\\d., ]*\\z)\\s*[-+=@].");

  private static final CSVFormat QUOTED =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get();

  private final List<Heading> headings;
  private final Printing printing;
  private long guarded;

  CsvPrinter(List<Heading> headings, Printing printing) {
    this.headings = headings;
    this.printing = printing;
  }

  void print(ResultSet rows) throws SQLException, IOException {
    for (int i = 0; i < headings.size(); i++) {
      printField(i, guard(headings.get(i).name()));
    }
    printing.output().write('\n');
    while (rows.next()) {
      for (int i = 0; i < headings.size(); i++) {
        String value = rows.getString(i + 1);
        boolean text = headings.get(i).kind() == Heading.Kind.TEXT;
        printField(i, text && value != null ? guard(value) : value);
      }
      printing.output().write('\n');
    }
    if (guarded > 0) {
      printing
          .warnings()
          .accept(
              "An apostrophe was put before %s that a spreadsheet would run as a formula. --raw leaves texts as they are."
                  .formatted(Figures.count(guarded, "text")));
    }
  }

  private void printField(int column, @Nullable String value) throws IOException {
    CSVFormat format = value != null && value.isEmpty() ? QUOTED : CSVFormat.RFC4180;
    format.print(value, printing.output(), column == 0);
  }

  private String guard(String text) {
    if (printing.raw() || !FORMULA.matcher(text).lookingAt()) {
      return text;
    }
    guarded++;
    return "'" + text;
  }
}
