package dev.tufa.core.meter;

/** Hears how long work is going. It may be called often, and from any thread. */
@FunctionalInterface
public interface Progress {
  Progress SILENT = step -> {};

  void update(Step step);

  /** The state of a task such as "Embedding texts". Its total may be an estimate that moves. */
  record Step(String task, long done, long total, Unit unit) {}

  /** What a step counts. */
  enum Unit {
    BYTES,
    TEXTS,
    JUDGMENTS,
    TASKS
  }
}
