package dev.tufa.benchmarks.speed;

import com.google.common.io.MoreFiles;
import dev.tufa.core.Cancellation;
import dev.tufa.core.settings.Settings;
import dev.tufa.models.Models;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** The model files in the usual cache, from which cold caches are made. */
final class Downloads {
  // The hub leaves this note beside each file that it has downloaded, and beside no other.
  private static final String NOTE = ".checked";

  private final Path models;

  /** Downloads the embedder if it is missing, so that no race waits for that. */
  Downloads(Map<String, String> environment, Map<String, String> given) {
    String cache = given.getOrDefault("cache", environment.getOrDefault("TUFA_CACHE", ""));
    Settings settings =
        cache.isEmpty() ? Settings.DEFAULTS : Settings.DEFAULTS.with("cache", cache);
    models = settings.get(Settings.CACHE).resolve("models");
    try (var local = new Models(settings, environment)) {
      // A text whose vector is known would need no model.
      local.embedder().embed(List.of(UUID.randomUUID().toString()), step -> {}, new Cancellation());
    }
  }

  /** Gives a cache folder the downloaded files, and nothing that was made from them. */
  void fill(Path cache) throws IOException {
    for (Path file : files()) {
      Path copy = cache.resolve("models").resolve(models.relativize(file));
      MoreFiles.createParentDirectories(copy);
      Files.copy(Path.of(file + NOTE), Path.of(copy + NOTE));
      try {
        Files.createLink(copy, file);
      } catch (FileSystemException otherDisk) {
        Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
  }

  Path find(String model, String name) throws IOException {
    return files().stream()
        .filter(file -> models.relativize(file).toString().startsWith(model) && file.endsWith(name))
        .findFirst()
        .orElseThrow(() -> new IOException("%s has no %s of %s".formatted(models, name, model)));
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(models, 2, FileVisitOption.FOLLOW_LINKS)) {
      return all.filter(file -> Files.exists(Path.of(file + NOTE))).toList();
    }
  }
}
