package dev.tufa.models.embedded;

/** Ends one judgment that the embedded model cannot make. The message is the reason shown. */
final class Unanswerable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Unanswerable(String cause) {
    super(
        "the embedded model " + cause + "; name a stronger model in the setting llm",
        null,
        false,
        false);
  }
}
