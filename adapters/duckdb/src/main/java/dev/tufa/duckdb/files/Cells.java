package dev.tufa.duckdb.files;

import com.google.common.base.Strings;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.Row;

/** Writes a sheet's cells as a clean CSV file would have them. A formula gives its saved value. */
final class Cells {
  /** Excel shows no more digits; the rest are the noise of binary fractions. */
  private static final MathContext SHOWN = new MathContext(15);

  private static final int MOST_PLAIN_SCALE = 30;
  private static final double LAST_DAY = 2_958_465;
  private static final long DAY_MILLISECONDS = 86_400_000;

  /** Excel counts a 29 February 1900, which there was not. */
  private static final int FALSE_LEAP_DAY = 60;

  private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^]]*]|General");
  private static final Pattern ESCAPE = Pattern.compile("_x(00[01][0-9A-F]|005F)_");

  private final boolean from1904;
  private final Map<String, Style> styles = new HashMap<>();
  private final Set<Integer> pointed = new HashSet<>();

  private enum Style {
    NUMBER,
    ZEROS,
    DATE,
    TIME,
    DURATION
  }

  Cells(boolean from1904) {
    this.from1904 = from1904;
  }

  Line line(Row row) {
    List<String> texts = new ArrayList<>();
    for (Cell cell : row) {
      texts.add(cell == null ? "" : text(cell));
    }
    return new Line(row.getRowNum(), texts);
  }

  /** The columns in which a number has been written with a decimal point. */
  Set<Integer> pointed() {
    return pointed;
  }

  private String text(Cell cell) {
    Object value = cell.getValue();
    if (cell.getType() == CellType.FORMULA && cell.getRawValue() == null) {
      throw FileJob.refusal(
          "The formula in %s has no saved value. Open the workbook in a spreadsheet program, and save it."
              .formatted(cell.getAddress()));
    } else if (value instanceof BigDecimal number) {
      return number(cell, number);
    }
    return ESCAPE
        .matcher(Objects.toString(value, ""))
        .replaceAll(code -> Character.toString(Integer.parseInt(code.group(1), 16)));
  }

  private String number(Cell cell, BigDecimal number) {
    String format = Objects.toString(cell.getDataFormatString(), "");
    int id = Objects.requireNonNullElse(cell.getDataFormatId(), 0);
    Style style = styles.computeIfAbsent(id + format, unused -> style(id, format));
    double days = number.doubleValue();
    if (style != Style.NUMBER && style != Style.ZEROS && days >= 0 && days <= LAST_DAY) {
      return moment(Math.round(days * DAY_MILLISECONDS), style);
    }
    BigDecimal shown = (number.scale() > 0 ? number.round(SHOWN) : number).stripTrailingZeros();
    String text =
        Math.abs(shown.scale()) > MOST_PLAIN_SCALE ? shown.toString() : shown.toPlainString();
    if (text.contains(".")) {
      pointed.add(cell.getColumnIndex());
    }
    return style == Style.ZEROS && text.matches("\\d+")
        ? Strings.padStart(text, format.length(), '0')
        : text;
  }

  private String moment(long milliseconds, Style style) {
    Duration since = Duration.ofMillis(milliseconds);
    if (style == Style.DURATION || (style == Style.TIME && since.toDays() == 0)) {
      return String.format(
          Locale.ROOT,
          "%02d:%02d:%02d",
          since.toHours(),
          since.toMinutesPart(),
          since.toSecondsPart());
    }
    LocalDate zero =
        from1904
            ? LocalDate.of(1904, 1, 1)
            : LocalDate.of(1899, 12, since.toDays() < FALSE_LEAP_DAY ? 31 : 30);
    LocalDateTime moment = zero.atStartOfDay().plus(since);
    return moment.toLocalTime().equals(LocalTime.MIDNIGHT)
        ? moment.toLocalDate().toString()
        : moment.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(moment);
  }

  /** The built-in formats have numbers only. */
  private static Style style(int id, String format) {
    String letters = LITERALS.matcher(format).replaceAll("").toLowerCase(Locale.ROOT);
    if (id == 46 || format.matches("(?i).*\\[(h+|m+|s+)].*")) {
      return Style.DURATION;
    } else if ((id >= 18 && id <= 21)
        || id == 45
        || id == 47
        || letters.matches("[^yd]*[hs][^yd]*")) {
      return Style.TIME;
    } else if ((id >= 14 && id <= 22)
        || (id >= 27 && id <= 36)
        || (id >= 50 && id <= 58)
        || letters.matches(".*[ymd].*")) {
      return Style.DATE;
    }
    return format.matches("00+") ? Style.ZEROS : Style.NUMBER;
  }
}
