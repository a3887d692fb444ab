package dev.tufa.agent.tool;

/** One thing that a model can do. */
interface Tool {
  Declaration declaration();

  /** Runs nothing. Throws a {@link TufaException} if the arguments cannot work. */
  Call prepare(Arguments arguments);
}
