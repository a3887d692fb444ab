package dev.tufa.agent.web.console;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tufa.jdbc.remote.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A whole result in a temporary file, as JSON lines of many rows each. One that outgrows its limit
 * or the disk is given up, and the statement goes on.
 */
final class Spool implements AutoCloseable {
  private final long mostBytes;
  private volatile @Nullable FileChannel file;

  Spool(long mostBytes) {
    this.mostBytes = mostBytes;
    try {
      // Where it can, Java unlinks such a file at once, so even a killed server leaves no rows.
      file =
          FileChannel.open(Files.createTempFile("tufa-result", null), READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException noRoom) {
      file = null;
    }
  }

  boolean isKept() {
    return file != null;
  }

  void add(List<List<@Nullable String>> rows) {
    FileChannel open = file;
    if (open == null) {
      return;
    }
    try {
      OutputStream output = Channels.newOutputStream(open);
      output.write(Wire.JSON.writeValueAsBytes(rows));
      output.write('\n');
      if (open.size() > mostBytes) {
        close();
      }
    } catch (IOException noRoom) {
      close();
    }
  }

  void copyTo(OutputStream output) throws IOException {
    FileChannel open = file;
    if (open == null) {
      throw Results.gone();
    }
    WritableByteChannel target = Channels.newChannel(output);
    for (long at = 0; at < open.size(); ) {
      at += open.transferTo(at, Long.MAX_VALUE, target);
    }
  }

  @Override
  public void close() {
    FileChannel open = file;
    file = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
