package dev.tufa.models.hosted;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.settings.ModelName;
import dev.tufa.core.settings.Settings;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where a model is and which key goes there. No secret leaves here but in a request. */
final class Endpoint {
  private static final int LONGEST_QUOTE = 300;
  private static final int SHORTEST_REAL_KEY = 8;

  private final ModelName name;
  private final Service service;
  private final URI url;
  private final boolean takesSettings;
  private final boolean fromSetting;
  private final Optional<String> key;

  Endpoint(ModelName name, Settings settings, Map<String, String> environment) {
    this.name = name;
    // The LLM's address and key must not reach a small model of another provider.
    takesSettings = name.provider() == settings.get(Settings.LLM).provider();
    service = Service.of(name.provider());
    Optional<URI> given = takesSettings ? settings.get(Settings.LLM_URL) : Optional.empty();
    fromSetting = given.isPresent();
    url =
        given
            .or(() -> first(environment, List.of(service.addressVariable())).map(this::readAddress))
            .orElseGet(() -> URI.create(service.address()));
    // Whoever writes a JDBC URL must not be able to have the environment's key sent to them.
    List<String> keyVariables = fromSetting ? List.of() : service.keyVariables();
    key =
        settings
            .get(Settings.LLM_KEY)
            .filter(unused -> takesSettings)
            .or(() -> first(environment, keyVariables));
  }

  ModelName name() {
    return name;
  }

  /** The model's name in the store. */
  String id() {
    return isProvidersOwn() ? name.toString() : name + "@" + address();
  }

  /** The address that routes are added to, without the user or query that may hold a secret. */
  String address() {
    String port = url.getPort() < 0 ? "" : ":" + url.getPort();
    String path = CharMatcher.is('/').trimTrailingFrom(url.getRawPath());
    String version = path.matches(".*/v\\d\\w*") ? "" : service.version();
    return url.getScheme() + "://" + url.getHost() + port + path + version;
  }

  /** A route under {@link #address}, with the query that the user's address had. */
  URI withQuery(String route) {
    String query = url.getRawQuery();
    return URI.create(query == null ? route : route + (route.contains("?") ? "&" : "?") + query);
  }

  /** The user and password in the address, encoded for basic authentication. */
  Optional<String> basicCredentials() {
    return Optional.ofNullable(url.getUserInfo())
        .map(user -> Base64.getEncoder().encodeToString(user.getBytes(UTF_8)));
  }

  Optional<String> key() {
    return key;
  }

  /** Throws unless a request could be sent. Only the provider's own address must have a key. */
  void checkKey() {
    if (key.isEmpty() && isProvidersOwn() && !service.keyVariables().isEmpty()) {
      throw new TufaException(
          ErrorCode.MODEL_KEY, "There is no key for " + name + ". " + keyCure());
    }
    if (!CharMatcher.inRange(' ', '~').matchesAllOf(key.orElse(""))) {
      throw new TufaException(
          ErrorCode.MODEL_KEY,
          "The key for %s holds a line break or another character that no key has. %s"
              .formatted(name, keyCure()));
    }
  }

  String keyCure() {
    if (!takesSettings) {
      return service.keyVariables().stream()
          .findFirst()
          .map(variable -> "Give a valid key in " + variable + ", or set small=none.")
          .orElse(
              "Give a user and password in " + service.addressVariable() + ", or set small=none.");
    }
    if (service.keyVariables().isEmpty()) {
      return "Give a valid key in the setting llm_key.";
    }
    String variable = service.keyVariables().get(0);
    return fromSetting
        ? "Give a valid key in the setting llm_key; " + variable + " is never sent to an llm_url."
        : "Give a valid key in " + variable + " or in the setting llm_key.";
  }

  String addressCure() {
    if (!isProvidersOwn()) {
      return "Check that the server is running, and check %s."
          .formatted(fromSetting ? "the setting llm_url" : service.addressVariable());
    }
    return name.provider() == ModelName.Provider.OLLAMA
        ? "Start it with 'ollama serve', or give its address in %s."
            .formatted(takesSettings ? "the setting llm_url" : service.addressVariable())
        : "Check the network; behind a proxy, set Java's https.proxyHost and https.proxyPort.";
  }

  /** A server's or a model's words, made fit for a message: short, on one line, with no secret. */
  String quote(String words) {
    String clean = words;
    for (String secret : secrets()) {
      // A placeholder such as "x" must not blot out that letter in every word.
      String edge = secret.length() < SHORTEST_REAL_KEY ? "\\b" : "";
      clean = clean.replaceAll("(?i)" + edge + Pattern.quote(secret) + edge, "***");
    }
    // Providers echo a key's two ends around a row of stars.
    clean =
        Splitter.onPattern("[\\s\\p{C}]+")
            .omitEmptyStrings()
            .splitToStream(clean)
            .map(word -> word.contains("***") ? "***" : word)
            .collect(joining(" "));
    return clean.length() > LONGEST_QUOTE ? clean.substring(0, LONGEST_QUOTE) + "..." : clean;
  }

  /** Whether an answer holds a secret that the model cannot have from its prompt. */
  boolean isEchoedIn(String answer, String prompt) {
    return !withoutEchoes(answer, prompt).equals(answer);
  }

  /** The answer, with stars for each such secret. */
  String withoutEchoes(String answer, String prompt) {
    String clean = answer;
    for (String secret : secrets()) {
      if (secret.length() >= SHORTEST_REAL_KEY
          && clean.contains(secret)
          && !prompt.contains(secret)) {
        clean = clean.replace(secret, "***");
      }
    }
    return clean;
  }

  /** The value of a pair. Some services take a key in the place of the user, with no password. */
  private static Stream<String> secretsIn(String pair) {
    return Stream.of(pair.replaceFirst("^[^:=]*[:=]", ""), pair.replaceFirst(":$", ""));
  }

  private List<String> secrets() {
    Stream<String> inAddress =
        Stream.of(url.getRawUserInfo(), url.getUserInfo(), url.getRawQuery(), url.getQuery())
            .filter(Objects::nonNull)
            .flatMap(Splitter.on('&')::splitToStream)
            .flatMap(Endpoint::secretsIn);
    return Stream.of(key.stream(), basicCredentials().stream(), inAddress)
        .flatMap(secrets -> secrets)
        .filter(secret -> !secret.isEmpty())
        .toList();
  }

  boolean isProvidersOwn() {
    return address().equals(service.address());
  }

  private URI readAddress(String text) {
    String address = text;
    if (name.provider() == ModelName.Provider.OLLAMA && !text.contains("://")) {
      address = "http://" + text + (text.matches(".*:\\d+(/.*)?") ? "" : ":11434");
    }
    try {
      return Settings.LLM_URL.reader().apply(address).orElseThrow();
    } catch (IllegalArgumentException e) {
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          "The variable %s must be %s."
              .formatted(service.addressVariable(), Settings.LLM_URL.valid()));
    }
  }

  private static Optional<String> first(Map<String, String> environment, List<String> variables) {
    return variables.stream()
        .map(variable -> environment.getOrDefault(variable, "").strip())
        .filter(value -> !value.isEmpty())
        .findFirst();
  }
}
