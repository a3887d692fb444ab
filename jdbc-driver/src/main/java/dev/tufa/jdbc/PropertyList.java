package dev.tufa.jdbc;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import dev.tufa.core.TufaException;
import dev.tufa.core.settings.Layers;
import dev.tufa.core.settings.Setting;
import dev.tufa.core.settings.Settings;
import java.sql.DriverPropertyInfo;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The settings as a tool's connection dialog shows them. */
final class PropertyList {
  private static final ImmutableMap<Setting<?>, String> MEANINGS =
      ImmutableMap.<Setting<?>, String>builder()
          .put(Settings.LLM, "The model that gives the answers.")
          .put(Settings.LLM_URL, "The model's server, if not the provider's own.")
          .put(Settings.LLM_KEY, "The provider's key; ${env:NAME} reads it from a variable.")
          .put(Settings.LLM_PRICE, "What the model costs.")
          .put(Settings.SMALL, "A cheaper model that is tried first.")
          .put(
              Settings.MODE,
              "Whether the promise is proved, aimed at, or every text is asked about.")
          .put(Settings.RECALL, "The least share of the matching rows that a filter returns.")
          .put(Settings.PRECISION, "The least share of a filter's rows that match.")
          .put(Settings.ACCURACY, "The least share of labels that agree with the LLM.")
          .put(Settings.CONFIDENCE, "The least chance that the promises hold.")
          .put(Settings.REWRITE, "Which rewrites into classical SQL are allowed.")
          .put(Settings.BUDGET, "The most that one statement may spend.")
          .put(Settings.DAILY_BUDGET, "The most that all users of the store may spend in a day.")
          .put(Settings.TIME_PRICE, "What waiting is worth.")
          .put(Settings.CONCURRENCY, "Requests in flight.")
          .put(Settings.MAX_FAILURES, "The share of unanswered texts past which a statement fails.")
          .put(Settings.SEED, "Seeds the samples.")
          .put(Settings.SCHEMA, "The schema whose tables need no qualifier.")
          .put(Settings.WRITABLE, "The databases that Tufa may save in.")
          .put(Settings.STORE, "Where answers are kept.")
          .put(Settings.CACHE, "Where models and vectors are kept.")
          .put(Settings.ENGINE, "What runs the classical SQL: duckdb, or a Spark master.")
          .put(Settings.CONFIG, "More settings.")
          .buildOrThrow();

  private PropertyList() {}

  /**
   * Each setting with the value that a connection would get, since a tool may send it back as a
   * property, where a default would override the environment's budget. Secrets have no value.
   */
  static DriverPropertyInfo[] of(List<Map.Entry<String, String>> given, Layers layers) {
    Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Optional<Settings> inherited = inherited(given, layers);
    Settings.ALL.forEach(
        setting ->
            values.put(setting.name(), inherited.map(known -> known.shown(setting)).orElse("")));
    given.forEach(setting -> values.put(setting.getKey(), setting.getValue()));
    return Settings.ALL.stream()
        .map(setting -> describe(setting, values))
        .toArray(DriverPropertyInfo[]::new);
  }

  /** The environment's and the config file's. A dialog must open even if those are at fault. */
  private static Optional<Settings> inherited(
      List<Map.Entry<String, String>> given, Layers layers) {
    try {
      return Optional.of(
          layers.resolve(
              given.stream()
                  .filter(setting -> setting.getKey().equalsIgnoreCase(Settings.CONFIG.name()))
                  .toList()));
    } catch (TufaException toldOnConnecting) {
      return Optional.empty();
    }
  }

  /** What a server's client may give. The defaults are the server's, and so not known here. */
  static DriverPropertyInfo[] ofRemote(List<Map.Entry<String, String>> given) {
    Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Settings.ALL.forEach(setting -> values.put(setting.name(), ""));
    given.forEach(setting -> values.put(setting.getKey(), setting.getValue()));
    var certificate = new DriverPropertyInfo("certificate", values.get("certificate"));
    certificate.description = "A PEM file to trust for HTTPS, in place of Java's own list.";
    return Stream.concat(
            Stream.of(certificate),
            Settings.ALL.stream()
                .filter(setting -> setting.scope() == Setting.Scope.STATEMENT)
                .map(setting -> describe(setting, values)))
        .toArray(DriverPropertyInfo[]::new);
  }

  private static DriverPropertyInfo describe(Setting<?> setting, Map<String, String> values) {
    String value = setting.scope() == Setting.Scope.SECRET ? "" : values.get(setting.name());
    var property = new DriverPropertyInfo(setting.name(), Strings.emptyToNull(value));
    property.description =
        (MEANINGS.getOrDefault(setting, "") + " Must be " + setting.valid() + ".").strip();
    String[] words = setting.valid().split(", | or ", -1);
    property.choices = Stream.of(words).allMatch(word -> word.matches("[a-z]+")) ? words : null;
    return property;
  }
}
