package dev.tufa.cli.shell;

import dev.tufa.core.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jline.reader.impl.history.DefaultHistory;

/** The shell's history, without any statement that may hold a key or a password. */
public final class DiscreetHistory extends DefaultHistory {
  private static final Pattern SECRET_NAME = Pattern.compile("(?i).*(key|token|secret|password)");
  private static final int SHORTEST_SECRET = 8;

  /** A way to connect, an address with a password, or the shape of a provider's key. */
  private static final Pattern SUSPECT =
      Pattern.compile(
          "(?i)!(conn|open)|jdbc:|://[^\\s/@:]*:[^\\s/@]+@|\\b(sk-|AIza|hf_)[\\w-]{16}");

  private final List<String> secrets;

  /** The maps are the environment and the settings, whose names tell which values are secret. */
  public DiscreetHistory(List<Map<String, String>> named) {
    this.secrets =
        named.stream()
            .flatMap(map -> map.entrySet().stream())
            .filter(entry -> SECRET_NAME.matcher(entry.getKey()).matches())
            .map(Map.Entry::getValue)
            .filter(value -> value.length() >= SHORTEST_SECRET)
            .toList();
  }

  /** Beside the default store, and so the user's own even where a team shares another store. */
  public static Path usualFile() {
    return Settings.DEFAULTS.get(Settings.STORE).orElseThrow().resolveSibling("shell-history");
  }

  /** Makes sure of a file that only its owner can read. */
  public static void create(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND).close();
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    }
  }

  @Override
  public void add(Instant time, String line) {
    // Up should bring back the last statement of the last run, and not the way out.
    if (!line.matches("\\s*!(q|quit|exit|done)\\s*")
        && !Settings.mentionsSecret(line)
        && !SUSPECT.matcher(line).find()
        && secrets.stream().noneMatch(line::contains)) {
      super.add(time, line);
    }
  }
}
