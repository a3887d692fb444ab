package dev.tufa.benchmarks.speed;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableSet;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tufa.benchmarks.StandIn;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.jdbc.TufaDriver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all races share: sizes, tables, empty stores, cold caches and child processes. */
final class Track implements AutoCloseable {
  private static final ImmutableSet<String> FIXED =
      ImmutableSet.of("llm", "llm_url", "llm_key", "store");

  private final Map<String, String> environment;
  private final Map<String, String> given = new LinkedHashMap<>();
  private final List<String> javaOptions;
  private final double scale;
  private final Path scratch;
  private final Tables tables;
  private final Supplier<Downloads> downloads;

  Track(
      Map<String, String> environment,
      Map<String, String> settings,
      List<String> javaOptions,
      double scale,
      @Nullable Path data)
      throws IOException {
    settings.forEach((name, value) -> given.put(name.toLowerCase(Locale.ROOT), value));
    for (String name : FIXED) {
      if (given.containsKey(name)) {
        throw new TufaException(
            ErrorCode.BAD_SETTING,
            "A benchmark chooses " + name + " itself, so leave out that setting.");
      }
    }
    this.environment = environment;
    this.javaOptions = javaOptions;
    this.scale = scale;
    this.downloads = Suppliers.memoize(() -> new Downloads(environment, given));
    this.scratch = Files.createTempDirectory("tufa-speed");
    this.tables = new Tables(data == null ? scratch.resolve("data") : data);
  }

  double scale() {
    return scale;
  }

  int scaled(int size) {
    return (int) Math.max(1, Math.round(size * scale));
  }

  Tables tables() {
    return tables;
  }

  Downloads downloads() {
    return downloads.get();
  }

  Map<String, String> environment() {
    return environment;
  }

  Path emptyFolder() throws IOException {
    return Files.createTempDirectory(scratch, "folder");
  }

  Path coldCache() throws IOException {
    Path cache = emptyFolder();
    downloads().fill(cache);
    return cache;
  }

  /** A race's own settings, under those that the user gave. */
  Map<String, String> settings(Map<String, String> own) {
    Map<String, String> all = new LinkedHashMap<>(Map.of("seed", "1"));
    all.putAll(own);
    all.putAll(given);
    return all;
  }

  /** Each address has a store of its own, which starts empty. */
  String url(Path folder, StandIn llm, Path cache, Map<String, String> own) throws IOException {
    Map<String, String> all = settings(own);
    all.put("llm", "openai:stand-in");
    all.put("llm_url", llm.url());
    all.put("store", emptyFolder().toString());
    all.put("cache", cache.toString());
    return TufaDriver.url(List.of(folder.toString()), all);
  }

  Contestant start(String url, String... flags) throws IOException {
    List<String> command = new ArrayList<>(List.of(java(), "-Xlog:disable"));
    command.addAll(List.of(flags));
    command.addAll(javaOptions);
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), Child.class.getName(), url));
    return new Contestant(process(command), emptyFolder());
  }

  /** Runs one statement in a process of its own. */
  Lap once(String url, String sql, String... flags) throws IOException {
    try (Contestant contestant = start(url, flags)) {
      return contestant.run(sql);
    }
  }

  ProcessBuilder process(List<String> command) {
    var builder = new ProcessBuilder(command);
    builder.environment().clear();
    builder.environment().putAll(environment);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return builder;
  }

  static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  @Override
  public void close() throws IOException {
    MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
