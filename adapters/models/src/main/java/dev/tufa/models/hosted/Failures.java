package dev.tufa.models.hosted;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.settings.ModelName;

/** Words the failures that stop a statement. None keeps its cause, which might hold a key. */
final class Failures {
  private static final String KEPT = "The answers that arrived are kept.";

  private Failures() {}

  static TufaException unreachable(Endpoint endpoint, String cause) {
    return failure(
        ErrorCode.MODEL_UNAVAILABLE, endpoint, "cannot be reached", cause, endpoint.addressCure());
  }

  static TufaException tooSlow(Endpoint endpoint, String cause) {
    return failure(
        ErrorCode.MODEL_UNAVAILABLE,
        endpoint,
        "is too slow",
        cause,
        "Lower the setting concurrency, or choose a faster model. " + KEPT);
  }

  /** A fault that should have passed, and did not. */
  static TufaException persistent(Endpoint endpoint, Response response) {
    return response.status() == 429
        ? failure(
            ErrorCode.MODEL_QUOTA,
            endpoint,
            "keeps to a rate limit that waiting did not lift",
            response.complaint(),
            "Lower the setting concurrency, or run the statement again later. " + KEPT)
        : failure(
            ErrorCode.MODEL_UNAVAILABLE,
            endpoint,
            "keeps failing",
            response.complaint(),
            "Run the statement again later. " + KEPT);
  }

  /** A response that no other request would have changed. */
  static TufaException fatal(Endpoint endpoint, Response response) {
    String complaint = response.complaint();
    return switch (response.kind()) {
      case BAD_KEY ->
          failure(ErrorCode.MODEL_KEY, endpoint, "refused access", complaint, endpoint.keyCure());
      case SPENT_QUOTA ->
          failure(
              ErrorCode.MODEL_QUOTA,
              endpoint,
              "says that your quota or credit is spent",
              complaint,
              "Add credit or wait for the quota to renew, then run the statement again. " + KEPT);
      case NOT_FOUND ->
          failure(
              ErrorCode.MODEL_UNAVAILABLE,
              endpoint,
              "was not found",
              complaint,
              notFoundCure(endpoint));
      case NO_TOOLS ->
          failure(
              ErrorCode.MODEL_UNAVAILABLE,
              endpoint,
              "takes no tools, so it cannot drive an agent",
              complaint,
              "Name a model that calls tools in the setting llm, or turn tool calls on in its server.");
      case FILTERED ->
          failure(
              ErrorCode.MODEL_UNAVAILABLE,
              endpoint,
              "was stopped by its provider's content filter",
              complaint,
              "Ask in other words, in a new conversation.");
      case REJECTED ->
          failure(
              ErrorCode.MODEL_UNAVAILABLE,
              endpoint,
              "rejected the request",
              complaint,
              "Check that the setting llm or small names a chat model of this server.");
      default ->
          failure(
              ErrorCode.MODEL_UNAVAILABLE,
              endpoint,
              "answered with something other than a model's reply",
              complaint,
              "Give the address of the API itself in the setting llm_url; redirects are not followed.");
    };
  }

  private static String notFoundCure(Endpoint endpoint) {
    return endpoint.name().provider() == ModelName.Provider.OLLAMA
        ? "Fetch the model with 'ollama pull " + endpoint.name().model() + "'."
        : "Check the model's name in the setting llm or small, and the address, which often ends in /v1.";
  }

  private static TufaException failure(
      ErrorCode code, Endpoint endpoint, String what, String cause, String cure) {
    return new TufaException(
        code,
        "%s at %s %s (%s). %s"
            .formatted(endpoint.name(), endpoint.address(), what, endpoint.quote(cause), cure));
  }
}
