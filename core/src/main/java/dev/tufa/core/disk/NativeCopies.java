package dev.tufa.core.disk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * The native libraries that DuckDB, SQLite, Arrow and ONNX Runtime unpack for each process. They
 * delete them at a normal exit, so each killed process would leave some 80 MB behind.
 */
public final class NativeCopies {
  private static final Path MAPPED = Path.of("/proc/self/maps");
  private static final Pattern COPY =
      Pattern.compile(
          "libduckdb_java\\d+\\.so|sqlite-[\\d.]+-[\\da-f-]{36}-libsqlitejdbc\\.so"
              + "|jnilib-\\d+\\.tmp|onnxruntime-java\\d+/libonnxruntime(4j_jni)?\\.so");

  private NativeCopies() {}

  /** Deletes those that this process has loaded, and so no longer needs. Only Linux lists them. */
  public static void deleteLoaded() {
    try {
      String folder = Path.of(System.getProperty("java.io.tmpdir")).toRealPath() + "/";
      for (String line : Files.readAllLines(MAPPED, ISO_8859_1)) {
        int start = line.indexOf(" " + folder) + 1;
        if (start > 0 && COPY.matcher(line.substring(start + folder.length())).matches()) {
          new File(line.substring(start)).delete();
          // SQLite's driver marks its copy as in use.
          new File(line.substring(start) + ".lck").delete();
        }
      }
    } catch (IOException otherSystem) {
      // There they stay until the process exits.
    }
  }
}
