package dev.tufa.core;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A failure whose message is fit for users as it stands: it names the cause and the cure. */
public final class TufaException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;

  public TufaException(ErrorCode code, String message) {
    this(code, message, null);
  }

  public TufaException(ErrorCode code, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.code = code;
  }

  public ErrorCode code() {
    return code;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
