package dev.tufa.duckdb.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A server's URL, taken apart so that its password can go to the driver by itself.
 *
 * @param rest the hosts and the database
 * @param options decoded, with {@code user} and {@code password} among them
 */
public record Address(String scheme, String rest, Map<String, String> options) {
  /** People leave a password unescaped, so it ends at the first @ that hosts follow. */
  private static final Pattern FORM =
      Pattern.compile(
          "(?s)(?:jdbc:)?(?<scheme>[\\w+]+)://(?:(?<user>[^:]*?)(?::(?<password>.*?))?@)??"
              + "(?<rest>(?:(?:[\\w.%-]++|\\[[\\w:.%]++])(?::\\d{1,5})?,?)*+(?:/[^?@]*)?)"
              + "(?:\\?(?<options>[\\w.-]+=.*)?)?");

  private static final Pattern SECRET =
      Pattern.compile(
          "(?i)(?:pass\\w*|pwd|secret\\w*|token|key)=(?:\\{([^}]+)}|([^&;]+))|//[^:/]*:(.+)@|:\\w+/(.+)@");

  static Optional<Address> parse(String url) {
    Matcher parts = FORM.matcher(url);
    if (!parts.matches()) {
      return Optional.empty();
    }
    Map<String, String> options = new LinkedHashMap<>();
    for (String name : List.of("user", "password")) {
      Optional.ofNullable(parts.group(name)).ifPresent(value -> options.put(name, decoded(value)));
    }
    for (String option :
        Splitter.on('&').omitEmptyStrings().split(Strings.nullToEmpty(parts.group("options")))) {
      List<String> pair = Splitter.on('=').limit(2).splitToList(option);
      options.put(pair.get(0), pair.size() > 1 ? decoded(pair.get(1)) : "");
    }
    return Optional.of(
        new Address(parts.group("scheme").toLowerCase(Locale.ROOT), parts.group("rest"), options));
  }

  /** Takes a URL, and whatever in it may be a password, out of a driver's messages. */
  static UnaryOperator<String> censor(String url) {
    List<String> secrets = new ArrayList<>(List.of(url));
    parse(url).map(address -> address.options().get("password")).ifPresent(secrets::add);
    for (Matcher secret = SECRET.matcher(url); secret.find(); ) {
      IntStream.rangeClosed(1, secret.groupCount())
          .mapToObj(secret::group)
          .filter(Objects::nonNull)
          .forEach(found -> secrets.addAll(List.of(found, decoded(found))));
    }
    Pattern any =
        Pattern.compile(
            secrets.stream()
                .filter(secret -> !secret.isEmpty())
                .sorted(Comparator.comparing(String::length).reversed())
                .map(Pattern::quote)
                .collect(joining("|")));
    return message -> any.matcher(message).replaceAll("***");
  }

  private static String decoded(String text) {
    return URLDecoder.decode(
        text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
  }

  @Override
  public String toString() {
    return scheme + "://***";
  }
}
