package dev.tufa.duckdb.files;

import com.google.common.io.ByteStreams;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.mozilla.universalchardet.ReaderFactory;

/** The text in a file. */
public final class TextFile {
  private static final long MOST_UNPACKED_BYTES = 20_000_000_000L;
  private static final int BUFFER_BYTES = 1 << 16;

  private TextFile() {}

  public static BufferedReader decode(Path file) throws IOException {
    return ReaderFactory.createBufferedReader(file.toFile(), Charset.forName("windows-1252"));
  }

  /** In the encoding that the user named, if any. */
  static BufferedReader open(Path file, Options options) throws IOException {
    Optional<String> named = options.get("encoding");
    return named.isPresent()
        ? Files.newBufferedReader(file, Charset.forName(named.get()))
        : decode(file);
  }

  static boolean isPacked(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
  }

  /** The file itself, or a copy of what a .gz holds. */
  static Path unpacked(FileJob job) throws IOException {
    if (!isPacked(job.file())) {
      return job.bytes();
    }
    Path copy = job.newFile();
    try (InputStream packed = Files.newInputStream(job.file());
        InputStream in = new GZIPInputStream(packed, BUFFER_BYTES);
        OutputStream out = Files.newOutputStream(copy)) {
      ByteStreams.limit(in, MOST_UNPACKED_BYTES).transferTo(out);
      if (in.read() >= 0) {
        throw FileJob.refusal("It unpacks to more than 20 GB. Unpack it yourself.");
      }
    }
    return copy;
  }
}
