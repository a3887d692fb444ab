package dev.tufa.models.hosted;

import java.util.regex.Pattern;

/** A part of a request that some models and servers reject, and that Tufa can do without. */
enum Option {
  TEMPERATURE("temperature"),
  SCHEMA("schema|response_?format|output_(config|format)|structured output|json mode"),
  OUTPUT_LIMIT("max_completion_tokens|max_tokens|max_?output_?tokens"),
  STREAM("(?<![a-z])stream(ing)?\\b"),
  STREAM_USAGE("stream_options|include_usage"),
  /** Some of OpenAI's models take tools only when told not to reason. */
  REASONING("reasoning_effort");

  private final Pattern names;

  Option(String names) {
    this.names = Pattern.compile(names, Pattern.CASE_INSENSITIVE);
  }

  boolean isBlamedBy(Response response) {
    return (response.status() == 400 || response.status() == 422) && response.mentions(names);
  }
}
