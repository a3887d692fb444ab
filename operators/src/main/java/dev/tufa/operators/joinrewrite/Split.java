package dev.tufa.operators.joinrewrite;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The LLM's word that a class for each side settles a join.
 *
 * @param same whether equal classes match, or else unequal ones
 */
record Split(List<String> labels, boolean same) {
  private static final int MOST_LABELS = 50;
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Empty unless the answer to a {@link Question.Decompose} makes sense. */
  static Optional<Split> read(String answer) {
    JsonNode split;
    try {
      split = JSON.readTree(answer);
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
    List<String> labels =
        Streams.stream(split.path("labels"))
            .filter(JsonNode::isTextual)
            .map(label -> label.asText().strip())
            .filter(label -> !label.isEmpty())
            .distinct()
            .toList();
    String match = split.path("match").asText().strip().toLowerCase(Locale.ROOT);
    return labels.size() >= 2
            && labels.size() <= MOST_LABELS
            && (match.equals("same") || match.equals("different"))
        ? Optional.of(new Split(labels, match.equals("same")))
        : Optional.empty();
  }

  /** The share of all pairs that match, if the classes are of one size. */
  double density() {
    return same ? 1.0 / labels.size() : 1 - 1.0 / labels.size();
  }

  String describe() {
    return (same ? "the same of " : "different ones of ") + String.join(", ", labels);
  }
}
