package dev.tufa.planner.engine;

import java.util.function.Consumer;

/** A file that a query's rows may be written to. */
public interface Export {
  String path();

  /** Writes it atomically, and returns the number of rows. */
  long write(Output rows, Consumer<String> warnings);
}
