package dev.tufa.spark.standalone;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Runs a main class until its input ends, and so never outlives whoever started it. */
final class Tethered {
  private Tethered() {}

  /** Takes the class's name, then its arguments. */
  public static void main(String[] arguments) throws ReflectiveOperationException {
    var watch = new Thread(Tethered::exitAtEndOfInput, "tether");
    watch.setDaemon(true);
    watch.start();
    Class.forName(arguments[0])
        .getMethod("main", String[].class)
        .invoke(null, (Object) Arrays.copyOfRange(arguments, 1, arguments.length));
  }

  private static void exitAtEndOfInput() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      // That is an end too.
    }
    // As it exits, a worker ends its executors.
    System.exit(0);
  }
}
