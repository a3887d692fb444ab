package dev.tufa.agent.eval;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A right answer. A value is compared as a whole, so one that merely contains it is wrong. */
public sealed interface Expected {
  /** The form that the agent is asked for, which tells nothing of the answer. */
  String form();

  boolean accepts(String value);

  /** As the report shows it. */
  String shown();

  /** A number, and how far off an answer may be either way. */
  record Amount(BigDecimal number, BigDecimal tolerance) implements Expected {
    /** A comma may only group thousands, so that 1,5 is not taken for 15. */
    private static final Pattern NUMBER =
        Pattern.compile(
            "([-+]?)\\p{Sc}? ?((?:[1-9]\\d{0,2}(?:,\\d{3})+|\\d+)(?:\\.\\d+)?|\\.\\d+) ?[%\\p{Sc}]?");

    static Optional<BigDecimal> parse(String text) {
      return Optional.of(NUMBER.matcher(plain(text).replace('\u2212', '-')))
          .filter(Matcher::matches)
          .map(found -> new BigDecimal(found.group(1) + found.group(2).replace(",", "")));
    }

    @Override
    public String form() {
      return "one number in digits, with no unit";
    }

    @Override
    public boolean accepts(String value) {
      return parse(value)
          .filter(given -> given.subtract(number).abs().compareTo(tolerance) <= 0)
          .isPresent();
    }

    @Override
    public String shown() {
      return number.toPlainString()
          + (tolerance.signum() == 0 ? "" : " ± " + tolerance.stripTrailingZeros().toPlainString());
    }
  }

  /** One text. */
  record Text(String text) implements Expected {
    @Override
    public String form() {
      return "one name or value, spelled as in the data";
    }

    @Override
    public boolean accepts(String value) {
      return plain(value).equals(plain(text));
    }

    @Override
    public String shown() {
      return text;
    }
  }

  /** Texts in any order, with none missing and none extra. */
  record Items(List<String> items) implements Expected {
    static List<String> split(String text) {
      return Splitter.on(';').trimResults().omitEmptyStrings().splitToList(text);
    }

    @Override
    public String form() {
      return "the items, spelled as in the data, with a semicolon between them";
    }

    @Override
    public boolean accepts(String value) {
      return plainly(split(value)).equals(plainly(items));
    }

    private static Set<String> plainly(List<String> texts) {
      return texts.stream().map(Expected::plain).collect(toSet());
    }

    @Override
    public String shown() {
      return String.join("; ", items);
    }
  }

  /** Without letter case, extra spaces, quotes or emphasis around it, and a full stop after it. */
  private static String plain(String text) {
    CharMatcher wrapping = CharMatcher.anyOf("*`\"'“”‘’ ");
    String spaced =
        CharMatcher.whitespace()
            .collapseFrom(Normalizer.normalize(text, Normalizer.Form.NFKC), ' ');
    return wrapping
        .or(CharMatcher.is('.'))
        .trimTrailingFrom(wrapping.trimLeadingFrom(spaced))
        .replace('’', '\'')
        .toLowerCase(Locale.ROOT);
  }
}
