package dev.tufa.duckdb.files;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import dev.tufa.core.TufaException;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.IOUtils;

/** A CSV or TSV file. The engine reads a clean one where it lies, and a clean copy of any other. */
final class DelimitedText {
  private static final int START_CHARACTERS = 1 << 20;
  private static final int ROWS_COMPARED = 5;

  private final FileJob job;
  private final Options options;

  DelimitedText(FileJob job, Options options) {
    this.job = job;
    this.options = options;
  }

  String sql(boolean tabs) throws IOException {
    Path file = TextFile.unpacked(job);
    String start = start(file);
    Dialect dialect = Dialect.of(start, tabs, options);
    try {
      try {
        return read(file, dialect, start);
      } catch (Dialect.BadQuote e) {
        if (dialect.delimiter() != '\t') {
          throw e;
        }
        // Many programs write tabs between texts and quote nothing.
        return read(file, new Dialect('\t', false, false), start);
      }
    } catch (Dialect.BadQuote e) {
      throw FileJob.refusal(String.valueOf(e.getMessage()));
    }
  }

  private String read(Path file, Dialect dialect, String start) throws IOException {
    List<Line> sample = dialect.sample(start);
    if (sample.isEmpty()) {
      try (Reader text = TextFile.open(file, options)) {
        sample = ImmutableList.copyOf(Iterators.limit(dialect.lines(text), 1));
      }
    }
    Header header = Header.find(sample, options);
    int width = header.line().cells().size();
    var typing = new Typing(job, options, dialect.delimiter() == ';', Set.of());
    if (header.line().number() == 1
        && dialect.quoted()
        && !dialect.padded()
        && options.get("encoding").isEmpty()) {
      Grid inPlace = Grid.of(file, dialect, width);
      Optional<Survey> survey = survey(inPlace, sample.subList(1, sample.size()));
      if (survey.isPresent()) {
        return typing.table(survey.get(), header);
      }
    }
    Grid copy;
    try (Reader text = TextFile.open(file, options)) {
      Iterator<Line> below =
          Iterators.filter(dialect.lines(text), row -> row.number() > header.line().number());
      copy =
          Grid.copy(
              Iterators.transform(below, row -> checked(row, header, dialect)),
              width,
              job.newFile());
    }
    return typing.table(Survey.of(job, copy, Notation.ALL), header);
  }

  /** Empty unless the engine can read all of the file, and sees the same first rows in it. */
  private Optional<Survey> survey(Grid grid, List<Line> sample) {
    List<List<String>> expected = sample.stream().limit(ROWS_COMPARED).map(Line::cells).toList();
    try {
      return job.rows("SELECT * FROM " + grid.sql() + " LIMIT " + ROWS_COMPARED).equals(expected)
          ? Optional.of(Survey.of(job, grid, Notation.ALL))
          : Optional.empty();
    } catch (TufaException notClean) {
      return Optional.empty();
    }
  }

  /** A row of another length may have had its values shifted, so it is never mended. */
  private Line checked(Line row, Header header, Dialect dialect) {
    int width = header.line().cells().size();
    if (row.reach() > width || row.cells().size() < header.line().reach()) {
      throw FileJob.refusal(
          "Line %d has %d field%s between %s, but the header has %d. Correct that line, and put any text that holds a delimiter in double quotes. Or is the delimiter another? %s"
              .formatted(
                  row.number(),
                  row.cells().size(),
                  row.cells().size() == 1 ? "" : "s",
                  dialect.delimiter() == '\t' ? "tabs" : "'" + dialect.delimiter() + "'",
                  width,
                  options.advice("delimiter", "CHARACTER")));
    }
    return row;
  }

  /** The first whole lines. */
  private String start(Path file) throws IOException {
    var start = new StringWriter();
    try (Reader text = TextFile.open(file, options)) {
      boolean whole = IOUtils.copyLarge(text, start, 0, START_CHARACTERS) < START_CHARACTERS;
      String read = start.toString();
      return whole
          ? read
          : read.substring(0, Math.max(read.lastIndexOf('\n'), read.lastIndexOf('\r')) + 1);
    }
  }
}
