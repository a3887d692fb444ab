package dev.tufa.core.settings;

import com.google.common.collect.Maps;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Budget;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gathers a connection's settings from the places where users may give them. */
public final class Layers {
  /** The server's secrets, which are no settings, and must not be mistaken for misspelt ones. */
  public static final String TOKEN_VARIABLE = "TUFA_TOKEN";

  public static final String KEYSTORE_VARIABLE = "TUFA_KEYSTORE_PASSWORD";

  private static final String VARIABLE_PREFIX = "TUFA_";
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{env:([^}]*)}");

  private final Map<String, String> environment;

  public Layers(Map<String, String> environment) {
    this.environment = environment;
  }

  /** The environment's settings, under those of the config file, under the given ones in order. */
  public Settings resolve(List<Map.Entry<String, String>> given) {
    Settings settings = fromEnvironment();
    Optional<Path> config = apply(settings, given).get(Settings.CONFIG);
    if (config.isPresent()) {
      settings = applyFile(settings, config.get());
    }
    settings = apply(settings, given);
    if (settings.get(Settings.STORE).isEmpty()
        && !settings.get(Settings.DAILY_BUDGET).equals(Budget.NONE)) {
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          "The setting daily_budget needs a store to count the day's spending in, and store is none. Set store to a folder, or limit each statement with budget.");
    }
    return settings;
  }

  private Settings fromEnvironment() {
    Settings settings = Settings.DEFAULTS;
    for (Map.Entry<String, String> entry : new TreeMap<>(environment).entrySet()) {
      String variable = entry.getKey();
      if (variable.startsWith(VARIABLE_PREFIX)
          && !List.of(TOKEN_VARIABLE, KEYSTORE_VARIABLE).contains(variable)
          && !entry.getValue().isEmpty()) {
        String name =
            variable
                .substring(VARIABLE_PREFIX.length())
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^source_", "source.");
        try {
          settings = with(settings, name, entry.getValue());
        } catch (TufaException e) {
          throw within("the environment variable " + variable, e);
        }
      }
    }
    return settings;
  }

  private Settings applyFile(Settings settings, Path file) {
    var properties = new Properties();
    try (Reader reader = Files.newBufferedReader(file)) {
      properties.load(reader);
    } catch (IOException | IllegalArgumentException e) {
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          "The config file %s cannot be read. It must be a Java properties file in UTF-8, with lines such as mode=fast."
              .formatted(file),
          e);
    }
    try {
      return apply(settings, new TreeMap<>(Maps.fromProperties(properties)).entrySet());
    } catch (TufaException e) {
      throw within("the config file " + file, e);
    }
  }

  private Settings apply(Settings base, Collection<Map.Entry<String, String>> values) {
    Settings settings = base;
    for (Map.Entry<String, String> value : values) {
      settings = with(settings, value.getKey(), value.getValue());
    }
    return settings;
  }

  /** An error quotes the value as it was given, since the variables in it may hold keys. */
  private Settings with(Settings settings, String name, String value) {
    String expanded = expand(value);
    try {
      return settings.with(name, expanded);
    } catch (TufaException e) {
      throw new TufaException(
          e.code(), e.getMessage().replace("'" + expanded + "'", "'" + value + "'"));
    }
  }

  private String expand(String value) {
    return REFERENCE
        .matcher(value)
        .replaceAll(reference -> Matcher.quoteReplacement(variable(reference.group(1))));
  }

  private String variable(String name) {
    String value = environment.get(name);
    if (value == null) {
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          "A setting refers to ${env:%s}, but that environment variable is not set."
              .formatted(name));
    }
    return value;
  }

  private static TufaException within(String place, TufaException e) {
    return new TufaException(e.code(), "In " + place + ": " + e.getMessage(), e);
  }
}
