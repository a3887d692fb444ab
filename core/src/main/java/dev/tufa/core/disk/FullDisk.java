package dev.tufa.core.disk;

import com.google.common.base.Throwables;
import java.util.regex.Pattern;

/** Tells a lack of room from other failures. Java and DuckDB pass on only the system's words. */
public final class FullDisk {
  private static final Pattern WORDS =
      Pattern.compile(
          "No space left on device|not enough space on the disk|Dis[ck] quota exceeded|File too large");

  private FullDisk() {}

  public static boolean caused(Throwable failure) {
    return Throwables.getCausalChain(failure).stream()
        .anyMatch(cause -> WORDS.matcher(String.valueOf(cause.getMessage())).find());
  }
}
