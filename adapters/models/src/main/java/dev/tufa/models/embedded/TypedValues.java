package dev.tufa.models.embedded;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import dev.tufa.core.question.ValueType;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalQuery;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads typed values from the model's replies. It cannot be told to use a format, and copies a
 * value as the text spells it: "seven", "$1,200.50" or "March 3rd, 2024".
 */
final class TypedValues {
  private static final ImmutableList<String> NUMBER_WORDS =
      ImmutableList.copyOf(
          Splitter.on(' ')
              .split(
                  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"));

  /** Words that make a number something other than what its digits or its one word say. */
  private static final Pattern SCALED =
      Pattern.compile(
          "\\b(thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand|[mb]illion|dozen|half|minus)|\\d ?(k|m|bn)\\b");

  private static final Pattern NUMBER =
      Pattern.compile(
          "((?<!\\w)-)?(\\d{1,3}(,\\d{3})+(?!\\d)|\\d+|(?<!\\w)(?=\\.\\d))(\\.\\d+)?|\\b("
              + String.join("|", NUMBER_WORDS)
              + ")\\b");

  // Dates made of numbers alone are left out unless the year leads: 03/04/2024 is two dates.
  private static final ImmutableList<String> DATES =
      ImmutableList.of(
          "uuuu-M-d", "uuuu/M/d", "MMMM d uuuu", "MMM d uuuu", "d MMMM uuuu", "d MMM uuuu");
  private static final ImmutableList<String> TIMES =
      ImmutableList.of("H:mm[:ss]", "h[:mm[:ss]][ ]a");

  private TypedValues() {}

  /** The one value of the type that the reply holds, in its canonical spelling. */
  static Optional<String> read(String reply, ValueType type) {
    String words = reply.toLowerCase(Locale.ROOT);
    return switch (type) {
      case VARCHAR, BOOLEAN -> type.canonical(reply);
      case INTEGER, BIGINT, DECIMAL, DOUBLE -> number(words).flatMap(type::canonical);
      case DATE -> parse(words, DATES.stream(), LocalDate::from).flatMap(type::canonical);
      case TIME -> parse(words, TIMES.stream(), LocalTime::from).flatMap(type::canonical);
      case TIMESTAMP -> {
        Stream<String> patterns =
            DATES.stream().flatMap(date -> TIMES.stream().map(time -> date + "[ ]['T']" + time));
        yield parse(words, patterns, LocalDateTime::from).flatMap(type::canonical);
      }
    };
  }

  /**
   * Whether the reply has anything of a number in it, and so could be a value that was not read.
   */
  static boolean isNumeric(String reply) {
    String words = reply.toLowerCase(Locale.ROOT);
    return NUMBER.matcher(words).find() || SCALED.matcher(words).find();
  }

  private static Optional<String> number(String words) {
    String bare = words.replaceAll("\\p{Sc}", "");
    List<String> found = NUMBER.matcher(bare).results().map(MatchResult::group).toList();
    if (found.size() != 1 || SCALED.matcher(bare).find()) {
      return Optional.empty();
    }
    int spelled = NUMBER_WORDS.indexOf(found.get(0));
    return Optional.of(spelled >= 0 ? Integer.toString(spelled) : found.get(0).replace(",", ""));
  }

  private static Optional<String> parse(
      String words, Stream<String> patterns, TemporalQuery<?> kind) {
    String bare =
        words
            .replaceAll("(?<=\\d)(st|nd|rd|th)\\b|\\b(on|at|of|the)\\b|,|(?<=[a-z])\\.", "")
            .replaceAll("\\s+", " ")
            .strip();
    return patterns.flatMap(pattern -> parse(bare, pattern, kind).stream()).findFirst();
  }

  private static Optional<String> parse(String text, String pattern, TemporalQuery<?> kind) {
    DateTimeFormatter format =
        new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern(pattern)
            .toFormatter(Locale.ENGLISH)
            .withResolverStyle(ResolverStyle.STRICT);
    try {
      return Optional.of(format.parse(text, kind).toString());
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
