package dev.tufa.duckdb.files;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.io.ByteStreams;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.Found;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** An Excel workbook. A sheet is streamed into a clean copy, and then read as CSV is. */
public final class Workbook {
  private static final long MOST_BYTES = 2_000_000_000L;

  /** For each part but the sheets: the shared texts, above all, are held in memory. */
  private static final long MOST_PART_BYTES = 200_000_000L;

  /** Each statement lists all tables, so not even a broken workbook is opened twice for that. */
  private static final LoadingCache<Version, List<Tab>> SHEETS =
      CacheBuilder.newBuilder()
          .maximumSize(100_000)
          .build(CacheLoader.from(version -> list(version.file())));

  /** A sheet that is not hidden. */
  public record Tab(int index, String name) {}

  private record Version(Path file, Object state) {}

  private Workbook() {}

  /** None if the workbook cannot be read; reading it then says why. */
  public static List<Tab> sheets(Path file) {
    return SHEETS.getUnchecked(new Version(file, Found.stateOf(file)));
  }

  static String sql(FileJob job, int index, Options all) throws IOException {
    Options options;
    Header header;
    Grid grid;
    Cells cells;
    Path copy = job.newFile();
    try (ReadableWorkbook book = open(job.file(), part -> true)) {
      Sheet sheet = book.getSheet(index).orElseThrow();
      options = sheets(job.file()).size() > 1 ? all.forSheet(sheet.getName()) : all;
      cells = new Cells(book.isDate1904());
      try (Stream<Row> rows = sheet.openStream()) {
        Iterator<Line> lines =
            Iterators.filter(
                Iterators.transform(rows.iterator(), cells::line), row -> !row.isBlank());
        List<Line> sample = ImmutableList.copyOf(Iterators.limit(lines, Dialect.SAMPLE_ROWS));
        int width = sample.stream().mapToInt(Line::reach).max().orElse(0);
        header = Header.find(Lists.transform(sample, row -> row.resized(width)), options);
        long top = header.line().number();
        grid =
            Grid.copy(
                Iterators.filter(
                    Iterators.concat(sample.iterator(), lines), row -> row.number() > top),
                width,
                copy);
      }
    } catch (TufaException e) {
      throw e;
    } catch (RuntimeException | ZipException e) {
      throw new TufaException(
          ErrorCode.BAD_SOURCE,
          "It is damaged, has a password, or is no workbook. Save it again as .xlsx, with no password.",
          e);
    }
    return new Typing(job, options, false, cells.pointed())
        .table(Survey.of(job, grid, Notation.ALL), header);
  }

  private static List<Tab> list(Path file) {
    try (ReadableWorkbook book =
        open(file, part -> part.matches(".*(workbook|\\]|styles)\\.xml|.*\\.rels"))) {
      return book.getSheets()
          .filter(
              sheet ->
                  sheet.getVisibility() != SheetVisibility.HIDDEN
                      && sheet.getVisibility() != SheetVisibility.VERY_HIDDEN)
          .map(sheet -> new Tab(sheet.getIndex(), sheet.getName()))
          .toList();
    } catch (IOException | RuntimeException unreadable) {
      return List.of();
    }
  }

  /** Checks the sizes that the archive states, and that these parts keep to theirs. */
  private static ReadableWorkbook open(Path file, Predicate<String> used) throws IOException {
    boolean styled = false;
    try (var zip = new ZipFile(file.toFile())) {
      List<? extends ZipEntry> parts =
          zip.stream().filter(part -> !part.getName().contains("/media/")).toList();
      if (parts.stream().mapToDouble(ZipEntry::getSize).sum() > MOST_BYTES
          || parts.stream()
              .anyMatch(
                  part ->
                      part.getSize() > MOST_PART_BYTES
                          && !part.getName().contains("/worksheets/"))) {
        throw FileJob.refusal(
            "It unpacks to more than 2 GB, or its distinct texts to more than 200 MB. Save its sheets as CSV.");
      }
      for (ZipEntry part : parts) {
        styled |= part.getName().endsWith("styles.xml");
        if (used.test(part.getName())) {
          try (InputStream in = zip.getInputStream(part)) {
            if (ByteStreams.exhaust(ByteStreams.limit(in, part.getSize() + 1)) > part.getSize()) {
              throw new ZipException("A part is larger than it says");
            }
          }
        }
      }
    }
    return new ReadableWorkbook(file.toFile(), new ReadingOptions(styled, false));
  }
}
