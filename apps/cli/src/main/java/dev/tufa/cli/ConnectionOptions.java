package dev.tufa.cli;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.settings.Layers;
import dev.tufa.core.settings.Settings;
import dev.tufa.jdbc.StatementListener;
import dev.tufa.jdbc.TufaConnection;
import dev.tufa.jdbc.TufaDriver;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The sources and settings that every subcommand takes. */
final class ConnectionOptions {
  private static final Pattern NAMED = Pattern.compile("([^=/\\\\;\"]+)=(.+)");
  private static final Pattern LIKE_A_SOURCE =
      Pattern.compile("(\\w+=|jdbc:|\\w+://).*|[!-~]*[./\\\\]\\w+/?");

  @Parameters(
      paramLabel = "SOURCE",
      description = {
        "A CSV, TSV, JSON, JSON Lines, Parquet or Excel file, or a folder of them. A file is a table named"
            + " by its stem, and a subfolder is a schema. NAME=PLACE gives a file or folder a name."
            + " NAME=URL is a database, such as shop=postgres://user@host/shop."
      })
  private List<String> sources = new ArrayList<>();

  @Option(
      names = "--set",
      order = 10,
      paramLabel = "NAME=VALUE",
      description = {
        "A setting, such as llm=ollama:qwen3:4b, mode=exact or 'budget=$2'. The environment variable"
            + " TUFA_NAME does the same. See docs/settings.md."
      })
  private Map<String, String> settings = new LinkedHashMap<>();

  @Option(
      names = "--driver",
      order = 11,
      paramLabel = "JAR",
      description = "The JDBC driver for a source of a make that Tufa has none for.")
  private List<File> drivers = new ArrayList<>();

  /** The sources that have no name, and the settings, among which are those that have. */
  record Chosen(List<String> places, Map<String, String> settings) {
    /** The settings, over those of the environment and the configuration file. */
    Settings resolve(Map<String, String> environment) {
      return new Layers(environment).resolve(List.copyOf(settings.entrySet()));
    }
  }

  /** Takes the last argument out of the sources, unless it looks like one, be it mistyped. */
  Optional<String> takeQuestion() {
    String last = sources.isEmpty() ? "." : sources.get(sources.size() - 1);
    return new File(last).exists() || LIKE_A_SOURCE.matcher(last).matches()
        ? Optional.empty()
        : Optional.of(sources.remove(sources.size() - 1));
  }

  Chosen chosen() {
    loadDrivers();
    List<String> places = new ArrayList<>();
    Map<String, String> given = new LinkedHashMap<>();
    for (String source : sources) {
      Matcher named = NAMED.matcher(source);
      if (!named.matches() || new File(source).exists()) {
        places.add(source);
      } else if (isSetting(named.group(1)) && !new File(named.group(2)).exists()) {
        // The value is left out, as it may be a key.
        throw new TufaException(
            ErrorCode.BAD_SETTING,
            "%1$s is a setting. Give it as --set %1$s=VALUE.".formatted(named.group(1)));
      } else if (given.put("source." + named.group(1), named.group(2)) != null) {
        throw new TufaException(
            ErrorCode.BAD_SOURCE,
            "Two sources are named '" + named.group(1) + "'. Give each its own name.");
      }
    }
    given.putAll(settings);
    return new Chosen(places, given);
  }

  TufaConnection connect(Map<String, String> environment, StatementListener listener)
      throws SQLException {
    Chosen chosen = chosen();
    Connection connection =
        requireNonNull(
            new TufaDriver(environment)
                .connect(TufaDriver.url(chosen.places(), chosen.settings()), null));
    TufaConnection tufa = connection.unwrap(TufaConnection.class);
    tufa.setListener(listener);
    return tufa;
  }

  private static boolean isSetting(String name) {
    return Settings.ALL.stream().anyMatch(setting -> setting.name().equalsIgnoreCase(name));
  }

  /** An engine looks for drivers in the class loader of the thread that opens it. */
  private void loadDrivers() {
    List<URL> jars = new ArrayList<>();
    for (File jar : drivers) {
      try (var unused = new JarFile(jar)) {
        jars.add(jar.toURI().toURL());
      } catch (IOException e) {
        throw new TufaException(
            ErrorCode.BAD_SOURCE,
            "Cannot read the driver " + jar + ". Check that it is there, and is a jar.",
            e);
      }
    }
    if (!jars.isEmpty()) {
      Thread.currentThread()
          .setContextClassLoader(
              new URLClassLoader(jars.toArray(URL[]::new), getClass().getClassLoader()));
    }
  }
}
