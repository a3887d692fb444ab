package dev.tufa.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Map;

/**
 * What the command is given by its process.
 *
 * @param interactive whether both standard input and standard output are a terminal
 * @param outputColumns the width of standard output, or 0 if it is no terminal
 * @param errorColumns the same for standard error
 */
record Surroundings(
    InputStream input,
    Writer output,
    PrintWriter error,
    boolean interactive,
    int outputColumns,
    int errorColumns,
    Map<String, String> environment) {

  /** Java 17 cannot tell which stream is a terminal, so the launcher says. */
  @SuppressWarnings(
      "SystemConsoleNull") // The launcher sets jdk.console, so null means no terminal.
  static Surroundings ofProcess() {
    return new Surroundings(
        System.in,
        // System.out would swallow a failed write, and go on printing into a closed pipe.
        new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8)),
        new PrintWriter(System.err, true, UTF_8),
        System.console() != null,
        Integer.getInteger("tufa.output.columns", 0),
        Integer.getInteger("tufa.error.columns", 0),
        System.getenv());
  }
}
