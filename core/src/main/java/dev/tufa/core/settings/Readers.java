package dev.tufa.core.settings;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tufa.core.Addresses;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.meter.Price;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads settings' values from text, throwing {@link IllegalArgumentException} for a bad one. */
final class Readers {
  private static final Pattern SPARK_MASTER =
      Pattern.compile(
          "local(\\[(\\*|[1-9]\\d{0,3})(, ?[1-9]\\d{0,3})?])?|yarn|k8s://[^\\s@]+"
              + "|spark://([^\\s,/@]+:\\d{1,5},)*[^\\s,/@]+:\\d{1,5}");

  private Readers() {}

  static <T> Function<String, Optional<T>> optional(Function<String, T> reader) {
    return text -> text.isEmpty() ? Optional.empty() : Optional.of(reader.apply(text));
  }

  static Function<String, String> oneOf(String... choices) {
    return text -> {
      String choice = text.toLowerCase(Locale.ROOT);
      checkArgument(List.of(choices).contains(choice));
      return choice;
    };
  }

  static Function<String, Double> number(DoublePredicate valid) {
    return text -> {
      double number = new BigDecimal(text).doubleValue();
      checkArgument(Double.isFinite(number) && valid.test(number));
      return number;
    };
  }

  static Function<String, Integer> wholeNumber(int least, int most) {
    return text -> {
      int number = Integer.parseInt(text);
      checkArgument(number >= least && number <= most);
      return number;
    };
  }

  static Mode mode(String text) {
    return Mode.valueOf(text.toUpperCase(Locale.ROOT));
  }

  static ModelName model(String text) {
    String[] parts = text.split(":", 2);
    var provider = ModelName.Provider.valueOf(parts[0].toUpperCase(Locale.ROOT));
    String model = parts.length == 2 ? parts[1].strip() : "";
    checkArgument(model.isEmpty() == (provider == ModelName.Provider.EMBEDDED));
    return new ModelName(provider, model);
  }

  static String smallModel(String text) {
    String word = text.toLowerCase(Locale.ROOT);
    return word.equals("auto") || word.equals("none") ? word : model(text).toString();
  }

  static Optional<String> sparkMaster(String text) {
    if (text.equalsIgnoreCase("duckdb")) {
      return Optional.empty();
    }
    checkArgument(SPARK_MASTER.matcher(text).matches());
    return Optional.of(text);
  }

  static URI url(String text) {
    URI url = URI.create(text);
    checkArgument(url.getHost() != null && String.valueOf(url.getScheme()).matches("https?"));
    return url;
  }

  static Budget budget(String text) {
    if (text.equalsIgnoreCase("none")) {
      return Budget.NONE;
    }
    // A comma may only group thousands: "$1,50" must not be read as 150 dollars.
    String plain = text.replaceAll("(?<=\\d)[,_](?=\\d{3}(\\D|$))", "");
    return plain.startsWith("$")
        ? Budget.ofDollars(amount(plain.substring(1)))
        : Budget.ofTokens(
            number(tokens -> tokens >= 0 && tokens % 1 == 0)
                .apply(plain.replaceFirst("\\s*tokens$", "")));
  }

  static Price price(String text) {
    String[] parts = text.split("/", -1);
    checkArgument(parts.length == 2);
    return new Price(amount(parts[0]), amount(parts[1]), false);
  }

  static double amount(String text) {
    return number(amount -> amount >= 0).apply(text.strip());
  }

  static Path path(String text) {
    checkArgument(!text.isEmpty());
    return Addresses.path(text);
  }

  static Optional<Path> pathOrNone(String text) {
    return text.equalsIgnoreCase("none") ? Optional.empty() : Optional.of(path(text));
  }
}
