package dev.tufa.jdbc;

import static java.util.stream.Collectors.joining;

import dev.tufa.core.Addresses;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.settings.Setting;
import dev.tufa.core.settings.Settings;
import dev.tufa.jdbc.connection.AvaticaDriver;
import dev.tufa.jdbc.remote.RemoteGateway;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A {@code jdbc:tufa:} URL: sources, then settings, between semicolons. */
record Url(List<String> sources, List<Map.Entry<String, String>> settings) {
  static final String PREFIX = AvaticaDriver.PREFIX;

  /** An optional name, then a value that is bare or in double quotes. A path is never a name. */
  private static final Pattern PART =
      Pattern.compile(
          "\\s*+(?:(?<name>[^=;\"/\\\\]++)=\\s*+)?+"
              + "(?:\"(?<quoted>(?:[^\"]++|\"\")*+)\"\\s*+|(?<bare>(?!\")[^;]*+))(?:;|\\z)");

  /** A setting that is joined on as other drivers' URLs would have it. */
  private static final Pattern STRAY_SETTING =
      Pattern.compile(
          Settings.ALL.stream()
              .map(Setting::name)
              .collect(joining("|", "(?i)(?:[?&,\\s](?:password|", ")\\s*=|\\bllm_key\\s*:)")));

  /** It may be another database's URL, whose properties are its own. */
  private static final Pattern NAMED_SOURCE = Pattern.compile("(?i)source\\.");

  private static final Pattern SERVER =
      Pattern.compile("(?:(?:https?:)?//[^/;]+:\\d+/?(?:;.*)?|remote:url=.*)");

  static Url parse(String text) {
    if (SERVER.matcher(text.substring(PREFIX.length())).matches()) {
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          "To connect to a server, write jdbc:tufa:remote:http://HOST:PORT.");
    }
    List<String> sources = new ArrayList<>();
    List<Map.Entry<String, String>> settings = new ArrayList<>();
    Matcher part = PART.matcher(text);
    for (int at = PREFIX.length(); at < text.length(); at = part.end()) {
      if (!part.region(at, text.length()).lookingAt()) {
        throw malformed(at);
      }
      String quoted = part.group("quoted");
      String whole = part.group().strip();
      if (quoted == null
          && STRAY_SETTING.matcher(whole).find()
          && !NAMED_SOURCE.matcher(whole).lookingAt()
          && !Addresses.mentionsDatabase(whole)) {
        throw malformed(at);
      }
      String value = quoted == null ? part.group("bare").strip() : quoted.replace("\"\"", "\"");
      if (part.group("name") != null) {
        String name = part.group("name").strip();
        boolean source =
            Addresses.isDatabase(value)
                && !name.contains(".")
                && Settings.ALL.stream()
                    .noneMatch(setting -> setting.name().equalsIgnoreCase(name));
        settings.add(Map.entry(source ? "source." + name : name, value));
      } else if (!value.isEmpty()) {
        if (!settings.isEmpty()) {
          throw malformed(at);
        }
        sources.add(value);
      }
    }
    return new Url(sources, settings);
  }

  /** Gives only the place of the fault, as the text there may be part of a key. */
  private static TufaException malformed(int at) {
    return new TufaException(
        ErrorCode.BAD_SETTING,
        "The URL cannot be read from character %s on. Write jdbc:tufa:SOURCE;name=value;name=value, with a semicolon before each setting. Put a value that holds a semicolon or an equals sign in double quotes."
            .formatted(at + 1));
  }

  Url withoutSecrets() {
    return new Url(
        sources.stream()
            .map(
                source ->
                    source.startsWith(RemoteGateway.PREFIX) ? source : Addresses.hidden(source))
            .toList(),
        settings.stream()
            .map(
                setting ->
                    Map.entry(
                        setting.getKey(),
                        isSecret(setting.getKey()) ? "***" : Addresses.hidden(setting.getValue())))
            .toList());
  }

  private static boolean isSecret(String name) {
    return name.equalsIgnoreCase("password")
        || Settings.ALL.stream()
            .filter(setting -> setting.scope() == Setting.Scope.SECRET)
            .anyMatch(setting -> setting.name().equalsIgnoreCase(name));
  }

  @Override
  public String toString() {
    return withoutSecrets().text();
  }

  String text() {
    return Stream.concat(
            sources.stream().map(Url::quote),
            settings.stream().map(setting -> setting.getKey() + "=" + quote(setting.getValue())))
        .collect(joining(";", PREFIX, ""));
  }

  private static String quote(String value) {
    return value.matches("[^;=\"\\s]*") ? value : '"' + value.replace("\"", "\"\"") + '"';
  }
}
