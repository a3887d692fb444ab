package dev.tufa.core.store;

import dev.tufa.core.Addresses;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.settings.Settings;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A set of sources. Their conversations and memories are kept apart from all others', and without
 * the keys and passwords that came with them.
 */
public final class Project {
  /** A shorter one may be a plain word, such as "postgres", and is hidden only in an address. */
  private static final int SHORTEST_SECRET = 12;

  /** An event's JSON holds a tool's JSON as a text, and a cell of that may be JSON too. */
  private static final int DEEPEST_QUOTING = 3;

  private static final Pattern JSON_TEXT = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"");

  private static final Pattern SECRET_NAME = Pattern.compile("(?i).*(key|token|secret|password)");

  /** No match holds a quote or a backslash, so a JSON text stays one. */
  private static final Pattern PASSWORD =
      Pattern.compile(
          "(?i)(://[^:/@\\s\"\\\\]{0,200}:|jdbc:oracle:\\w+:\\w+/)([^\\s\"\\\\/]{1,200})(?=@)"
              + "|([?&;]\\w{0,20}(?:password|pwd|secret|token|key)=)([^&;\\s\"'\\\\]+)");

  /** In a text that is all address, a password may hold any sign. */
  private static final Pattern ANY_PASSWORD =
      Pattern.compile(
          "(?is)((?:pass\\w*|pwd|secret\\w*|token|key)=)(?:\\{[^}]*}|[^&;]*)"
              + "|(//[^:/;?]*:|^jdbc:oracle:\\w+:\\w+/)(?!\\d+[/;?]).*@");

  private static final Pattern FILE_URL = Pattern.compile("(?i)^jdbc:(sqlite|duckdb):");

  private final String scope;
  private final List<String> secrets;

  public Project(List<String> places, Settings settings, Map<String, String> environment) {
    List<String> all = new ArrayList<>(places);
    all.addAll(settings.sources().values());
    scope =
        Fingerprint.of(all.stream().map(Project::identity).distinct().sorted().toList()).toString();
    secrets =
        Stream.of(
                settings.get(Settings.LLM_KEY).stream(),
                environment.entrySet().stream()
                    .filter(variable -> SECRET_NAME.matcher(variable.getKey()).matches())
                    .map(Map.Entry::getValue),
                all.stream()
                    .flatMap(place -> PASSWORD.matcher(place).results())
                    .map(found -> found.group(found.start(2) >= 0 ? 2 : 4)))
            .flatMap(some -> some.map(String::strip))
            .filter(secret -> secret.length() >= SHORTEST_SECRET)
            .sorted(Comparator.comparing(String::length).reversed())
            .toList();
  }

  /** The same in any working folder, in any order of the sources, and under any password. */
  String scope() {
    return scope;
  }

  /** A text with stars for the known keys and for passwords in addresses. */
  String censored(String text) {
    String left = text;
    for (String secret : secrets) {
      left = without(secret, left, DEEPEST_QUOTING);
    }
    return PASSWORD.matcher(left).replaceAll("$1$3" + EventLog.HIDDEN);
  }

  /** The same for the texts in JSON. Stars in a number would make all of it unreadable. */
  String censoredJson(String json) {
    return JSON_TEXT
        .matcher(json)
        .replaceAll(text -> Matcher.quoteReplacement(censored(text.group())));
  }

  private static String without(String secret, String text, int quotings) {
    String quoted = secret.replace("\\", "\\\\").replace("\"", "\\\"");
    String left =
        quotings == 0 || quoted.equals(secret) ? text : without(quoted, text, quotings - 1);
    return left.replace(secret, EventLog.HIDDEN);
  }

  private static String identity(String place) {
    String file = FILE_URL.matcher(place).replaceFirst("");
    if (Addresses.isDatabase(file)) {
      return ANY_PASSWORD.matcher(place).replaceAll("$1$2");
    }
    try {
      Path path = Addresses.path(file).toAbsolutePath().normalize();
      return path.toFile().exists() ? path.toRealPath().toString() : path.toString();
    } catch (IOException | InvalidPathException forTheEngineToReport) {
      return file;
    }
  }
}
