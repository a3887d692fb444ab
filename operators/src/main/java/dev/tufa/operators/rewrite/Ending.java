package dev.tufa.operators.rewrite;

/** How the test of a rewrite ended. Their names are stored. */
public enum Ending {
  ACCEPTED("became %s"),
  UNTESTED("may become %s, which has yet to be tested"),
  DISAGREED("did not become %s: the LLM disagreed with it"),
  DEAR("did not become %s: testing it would not pay"),
  SLOW("did not become %s: it failed or took too long"),
  LARGE("did not become %s: its texts are too many to test on the driver");

  private final String words;

  Ending(String words) {
    this.words = words;
  }

  /** What happened to a call, for EXPLAIN. */
  public String describe(String call, String sql) {
    return call + " " + words.formatted(sql);
  }
}
