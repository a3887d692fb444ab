package dev.tufa.core.settings;

import static dev.tufa.core.settings.Setting.Scope.CONNECTION;
import static dev.tufa.core.settings.Setting.Scope.SECRET;
import static dev.tufa.core.settings.Setting.Scope.STATEMENT;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import dev.tufa.core.Addresses;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Names;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.meter.Price;
import java.net.URI;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import net.harawata.appdirs.AppDirsFactory;

/** Every setting that there is, and an immutable choice of values for them. */
public final class Settings {
  private static final String SOURCE_PREFIX = "source.";

  public static final Setting<ModelName> LLM =
      new Setting<>(
          "llm",
          "embedded",
          CONNECTION,
          "embedded, openai:MODEL, anthropic:MODEL, gemini:MODEL or ollama:MODEL",
          Readers::model);
  // An address may carry a key, so it is as secret as one.
  public static final Setting<Optional<URI>> LLM_URL =
      new Setting<>(
          "llm_url",
          "",
          SECRET,
          "an address that starts with http:// or https://",
          Readers.optional(Readers::url));
  public static final Setting<Optional<String>> LLM_KEY =
      new Setting<>("llm_key", "", SECRET, "a key", Readers.optional(key -> key));
  public static final Setting<Optional<Price>> LLM_PRICE =
      new Setting<>(
          "llm_price",
          "",
          CONNECTION,
          "dollars per million input/output tokens, such as 0.15/0.6",
          Readers.optional(Readers::price));
  public static final Setting<String> SMALL =
      new Setting<>("small", "auto", CONNECTION, "auto, none, " + LLM.valid(), Readers::smallModel);
  public static final Setting<Mode> MODE =
      new Setting<>("mode", "certified", STATEMENT, "certified, fast or exact", Readers::mode);
  public static final Setting<Double> RECALL = target("recall");
  public static final Setting<Double> PRECISION = target("precision");
  public static final Setting<Double> ACCURACY = target("accuracy");
  public static final Setting<Double> CONFIDENCE =
      new Setting<>(
          "confidence",
          "0.95",
          STATEMENT,
          "a number above 0 and below 1",
          Readers.number(share -> share > 0 && share < 1));
  public static final Setting<String> REWRITE =
      new Setting<>(
          "rewrite",
          "all",
          STATEMENT,
          "all, certified or off",
          Readers.oneOf("all", "certified", "off"));
  public static final Setting<Budget> BUDGET =
      new Setting<>(
          "budget",
          "5000000",
          STATEMENT,
          "a whole number of tokens, an amount such as $2, or none",
          Readers::budget);
  public static final Setting<Budget> DAILY_BUDGET =
      new Setting<>("daily_budget", "none", CONNECTION, BUDGET.valid(), Readers::budget);
  public static final Setting<Double> TIME_PRICE =
      new Setting<>(
          "time_price", "1", STATEMENT, "dollars per hour of waiting, 0 or more", Readers::amount);
  public static final Setting<Integer> CONCURRENCY =
      new Setting<>(
          "concurrency",
          "16",
          STATEMENT,
          "a whole number from 1 to 256",
          Readers.wholeNumber(1, 256));
  public static final Setting<Double> MAX_FAILURES =
      new Setting<>(
          "max_failures",
          "0.01",
          STATEMENT,
          "a number from 0 to 1",
          Readers.number(share -> share >= 0 && share <= 1));
  public static final Setting<Optional<Long>> SEED =
      new Setting<>("seed", "", STATEMENT, "a whole number", Readers.optional(Long::valueOf));
  public static final Setting<String> SCHEMA =
      new Setting<>("schema", "main", STATEMENT, "the name of a schema", name -> name);
  public static final Setting<List<String>> WRITABLE =
      new Setting<>(
          "writable",
          "",
          CONNECTION,
          "names of databases among the sources, between commas",
          Splitter.on(',').trimResults().omitEmptyStrings()::splitToList);
  public static final Setting<Optional<Path>> STORE =
      new Setting<>(
          "store",
          Path.of(AppDirsFactory.getInstance().getUserDataDir("tufa", null, null), "store")
              .toString(),
          CONNECTION,
          "a folder, or none",
          Readers::pathOrNone);
  public static final Setting<Path> CACHE =
      new Setting<>(
          "cache",
          AppDirsFactory.getInstance().getUserCacheDir("tufa", null, null),
          CONNECTION,
          "a folder",
          Readers::path);
  // Its value is the Spark master, if there is one.
  public static final Setting<Optional<String>> ENGINE =
      new Setting<>(
          "engine",
          "duckdb",
          CONNECTION,
          "duckdb or a Spark master: local[2], local[*], spark://HOST:7077, yarn or k8s://ADDRESS",
          Readers::sparkMaster);
  public static final Setting<Optional<Path>> CONFIG =
      new Setting<>("config", "", CONNECTION, "a properties file", Readers.optional(Readers::path));

  public static final ImmutableList<Setting<?>> ALL =
      ImmutableList.of(
          LLM,
          LLM_URL,
          LLM_KEY,
          LLM_PRICE,
          SMALL,
          MODE,
          RECALL,
          PRECISION,
          ACCURACY,
          CONFIDENCE,
          REWRITE,
          BUDGET,
          DAILY_BUDGET,
          TIME_PRICE,
          CONCURRENCY,
          MAX_FAILURES,
          SEED,
          SCHEMA,
          WRITABLE,
          STORE,
          CACHE,
          ENGINE,
          CONFIG);

  public static final Settings DEFAULTS =
      new Settings(ImmutableMap.of(), Optional.empty(), ImmutableMap.of(), Budget.NONE);

  private final ImmutableMap<String, String> values;

  private final Optional<Allowance> allowance;

  private final ImmutableMap<Setting<?>, String> supplied;

  private final Budget ceiling;

  private Settings(
      ImmutableMap<String, String> values,
      Optional<Allowance> allowance,
      ImmutableMap<Setting<?>, String> supplied,
      Budget ceiling) {
    this.ceiling = ceiling;
    this.supplied = supplied;
    this.allowance = allowance;
    this.values = values;
  }

  public <T> T get(Setting<T> setting) {
    return setting.read(requireNonNull(values.getOrDefault(setting.name(), setting.fallback())));
  }

  /** What one statement may spend. */
  public Budget budget() {
    return get(BUDGET).within(ceiling);
  }

  /** These settings with a limit on spending that no value of budget can lift. */
  public Settings within(Budget most) {
    return new Settings(values, allowance, supplied, ceiling.within(most));
  }

  /**
   * These settings as a server's client gets them: their budget and concurrency become the most it
   * can ask for.
   */
  public Settings forRemoteClient(boolean writable) {
    return new Settings(
        values,
        Optional.of(new Allowance(budget(), get(CONCURRENCY), writable)),
        supplied,
        budget());
  }

  /** These settings, showing an application's own model or engine in place of the one named. */
  public Settings showing(Setting<?> setting, String name) {
    return new Settings(
        values,
        allowance,
        ImmutableMap.<Setting<?>, String>builder()
            .putAll(supplied)
            .put(setting, name)
            .buildKeepingLast(),
        ceiling);
  }

  public boolean isRemote() {
    return allowance.isPresent();
  }

  public boolean writable() {
    return allowance.map(Allowance::writable).orElse(true);
  }

  /** A setting's value as it was given, or its default; empty if it is unset or secret. */
  public String shown(Setting<?> setting) {
    String own = supplied.get(setting);
    if (own != null) {
      return own;
    }
    return setting.scope() == SECRET ? "" : values.getOrDefault(setting.name(), setting.fallback());
  }

  /** Whether a text names a secret setting or a database's address, and so may hold a secret. */
  public static boolean mentionsSecret(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    return Addresses.mentionsDatabase(text)
        || ALL.stream()
            .anyMatch(setting -> setting.scope() == SECRET && lower.contains(setting.name()));
  }

  /** A sentence that lists what SET and hints take. */
  public static String changeableBySql() {
    return ALL.stream()
        .filter(setting -> setting.scope() == STATEMENT)
        .map(Setting::name)
        .sorted()
        .collect(Collectors.joining(", ", "SQL can change ", "."));
  }

  /** The places given as {@code source.NAME}, by name. */
  public Map<String, String> sources() {
    Map<String, String> sources = new LinkedHashMap<>();
    values.forEach(
        (name, place) -> {
          if (isSource(name)) {
            sources.put(name.substring(SOURCE_PREFIX.length()), place);
          }
        });
    return sources;
  }

  /** These settings with one changed by whoever makes the connection. */
  public Settings with(String name, String value) {
    String key = name;
    if (!isSource(name)) {
      Setting<?> setting =
          named(name, "The settings are " + String.join(", ", names()) + " and source.NAME.");
      setting.read(value);
      key = setting.name();
      if (setting.equals(BUDGET)) {
        allowance.ifPresent(allowed -> allowed.check(BUDGET.read(value)));
      } else if (setting.equals(CONCURRENCY)) {
        allowance.ifPresent(allowed -> allowed.checkConcurrency(CONCURRENCY.read(value)));
      }
    }
    return new Settings(
        ImmutableMap.<String, String>builder().putAll(values).put(key, value).buildKeepingLast(),
        allowance,
        supplied,
        ceiling);
  }

  /** These settings with one that SQL may change put back to its value in others. */
  public Settings withValueOf(String name, Settings others) {
    return withFromSql(name, isSource(name) ? "" : others.shown(named(name, changeableBySql())));
  }

  /** The values that differ from those of earlier settings, by name. */
  public Map<String, String> changesSince(Settings earlier) {
    Map<String, String> changes = new TreeMap<>();
    ALL.stream()
        .filter(setting -> !shown(setting).equals(earlier.shown(setting)))
        .forEach(setting -> changes.put(setting.name(), shown(setting)));
    return changes;
  }

  /** These settings with one changed by SQL text, which may not choose models, files or prices. */
  public Settings withFromSql(String name, String value) {
    checkChangeableBySql(name);
    return with(name, value);
  }

  public void checkChangeableBySql(String name) {
    if (isSource(name) || named(name, changeableBySql()).scope() != STATEMENT) {
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          (allowance.isPresent()
                  ? "A client cannot change the setting %s. Whoever starts the server gives it."
                  : "SQL cannot change the setting %s. Give it when you connect: with --set, in the JDBC URL or in the environment.")
              .formatted(name));
    }
  }

  private static boolean isSource(String name) {
    return name.length() > SOURCE_PREFIX.length()
        && name.toLowerCase(Locale.ROOT).startsWith(SOURCE_PREFIX);
  }

  private static Setting<?> named(String name, String valid) {
    for (Setting<?> setting : ALL) {
      if (setting.name().equalsIgnoreCase(name)) {
        return setting;
      }
    }
    throw new TufaException(
        ErrorCode.BAD_SETTING,
        "There is no setting '%s'. %s%s"
            .formatted(shownName(name), Names.didYouMean(name, names()), valid));
  }

  /** A key that has slipped to a line of its own is read as a name. */
  private static String shownName(String name) {
    return name.matches("(?=.*\\d)[\\w-]{16,}") ? "***" : Addresses.hidden(name);
  }

  private static List<String> names() {
    return ALL.stream().map(Setting::name).sorted().toList();
  }

  private static Setting<Double> target(String name) {
    return new Setting<>(
        name,
        "0.95",
        STATEMENT,
        "a number above 0, up to 1",
        Readers.number(share -> share > 0 && share <= 1));
  }
}
