package dev.tufa.models.talk;

/** The history is more than the model takes. A shorter one may pass. */
public final class TooLong extends RuntimeException {
  private static final long serialVersionUID = 1;

  public TooLong(String message) {
    super(message);
  }
}
