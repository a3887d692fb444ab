package dev.tufa.duckdb.files;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Multiset;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.io.input.ProxyReader;
import org.jspecify.annotations.Nullable;

/**
 * How a text is cut into cells.
 *
 * @param quoted whether a double quote at the start of a cell encloses it
 * @param padded whether spaces follow each delimiter
 */
record Dialect(char delimiter, boolean quoted, boolean padded) {
  static final int MOST_ROW_CHARACTERS = 10_000_000;
  static final int SAMPLE_ROWS = 1_000;

  /** Excel takes such a first line for the delimiter. */
  private static final Pattern HINT = Pattern.compile("\"?sep=(.)\"?\\R");

  /** A comma is the likeliest to stand in a text by chance, so it loses a tie. */
  private static final ImmutableList<Character> DELIMITERS = ImmutableList.of('\t', ';', '|', ',');

  /** The dialect in which the rows at the start of a text line up best. */
  static Dialect of(String start, boolean tabs, Options options) {
    Matcher hint = HINT.matcher(start);
    char delimiter =
        options
            .get("delimiter")
            .map(given -> given.equals("tab") ? '\t' : given.charAt(0))
            .orElseGet(() -> hint.lookingAt() ? hint.group(1).charAt(0) : guess(start, tabs));
    List<Line> rows = new Dialect(delimiter, true, true).sample(start);
    int width = usualWidth(rows);
    // The first full row is the header, whose names begin with no spaces of their own.
    boolean padded =
        width > 1
            && new Dialect(delimiter, false, false)
                .sample(start).stream()
                    .filter(row -> row.cells().size() >= width)
                    .limit(1)
                    .anyMatch(
                        row -> row.cells().stream().skip(1).allMatch(cell -> cell.startsWith(" ")));
    return new Dialect(delimiter, true, padded);
  }

  private static char guess(String start, boolean tabs) {
    if (tabs && start.contains("\t")) {
      return '\t';
    }
    char best = tabs ? '\t' : ',';
    double bestScore = 0;
    for (char delimiter : DELIMITERS) {
      List<Line> rows = new Dialect(delimiter, true, true).sample(start);
      int width = usualWidth(rows);
      if (width < 2) {
        continue;
      }
      double share =
          rows.stream().filter(row -> row.cells().size() == width).count() / (double) rows.size();
      double score = share + width * 1e-6;
      if (score > bestScore && (share == 1 || !tabs)) {
        best = delimiter;
        bestScore = score;
      }
    }
    // One column of numbers with decimal commas, under a name that has none.
    return best == ','
            && !start.lines().findFirst().orElse("").contains(",")
            && start.lines().skip(1).allMatch(line -> line.matches("(-?\\d+(,\\d+)?)?"))
        ? ';'
        : best;
  }

  /** The number of cells in most rows. Above a short table, notes may outnumber its rows. */
  static int usualWidth(List<Line> rows) {
    int usual = commonestWidth(rows);
    return usual == 1
            && rows.size() > 2
            && rows.subList(rows.size() - 2, rows.size()).stream()
                .allMatch(row -> row.cells().size() > 1)
        ? commonestWidth(rows.stream().filter(row -> row.cells().size() > 1).toList())
        : usual;
  }

  /** In a tie, the greater. */
  private static int commonestWidth(List<Line> rows) {
    Multiset<Integer> widths = HashMultiset.create();
    rows.forEach(row -> widths.add(row.cells().size()));
    return widths.elementSet().stream()
        .max(Comparator.<Integer>comparingInt(widths::count).thenComparingInt(width -> width))
        .orElse(0);
  }

  /** The first rows that hold something, up to any that is cut off or badly quoted. */
  List<Line> sample(String start) {
    List<Line> rows = new ArrayList<>();
    try {
      Iterator<Line> all = lines(new StringReader(start));
      while (rows.size() < SAMPLE_ROWS && all.hasNext()) {
        rows.add(all.next());
      }
    } catch (BadQuote reportedWhenAllIsRead) {
      return rows;
    }
    return rows;
  }

  /** The rows that hold something. */
  Iterator<Line> lines(Reader text) {
    var counted = new Counted(text);
    CSVParser parser = parser(counted);
    var records = parser.iterator();
    return new AbstractIterator<>() {
      @Override
      protected @Nullable Line computeNext() {
        while (true) {
          long number = parser.getCurrentLineNumber() + 1;
          counted.startRow(number);
          try {
            if (!records.hasNext()) {
              return endOfData();
            }
          } catch (UncheckedIOException e) {
            throw e.getCause() instanceof CSVException ? new BadQuote(number) : e;
          }
          var line = new Line(number, Arrays.asList(records.next().values()));
          if (!line.isBlank() && !(number == 1 && line.cell(0).matches("sep=.?"))) {
            return line;
          }
        }
      }
    };
  }

  private CSVParser parser(Reader text) {
    try {
      return CSVFormat.RFC4180
          .builder()
          .setDelimiter(delimiter)
          .setQuote(quoted ? Character.valueOf('"') : null)
          .setIgnoreSurroundingSpaces(padded)
          .get()
          .parse(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A quote that is not closed, or that has more text after it. */
  static final class BadQuote extends RuntimeException {
    private static final long serialVersionUID = 1;

    BadQuote(long line) {
      super(
          "The row on line %d has a quote that is not closed where its field ends. Close it, and double any quote inside a field."
              .formatted(line));
    }
  }

  /** Keeps a quote that is never closed from drawing the rest of a file into memory. */
  private static final class Counted extends ProxyReader {
    private long line;
    private long characters;

    Counted(Reader text) {
      super(text);
    }

    void startRow(long number) {
      line = number;
      characters = 0;
    }

    @Override
    protected void afterRead(int count) {
      characters += count;
      if (characters > MOST_ROW_CHARACTERS) {
        throw FileJob.refusal(
            "The row on line %d is longer than 10,000,000 characters. Check that each quote in it is closed."
                .formatted(line));
      }
    }
  }
}
