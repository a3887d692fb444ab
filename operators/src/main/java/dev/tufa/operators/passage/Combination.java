package dev.tufa.operators.passage;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.ValueType;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the answers about a text's passages make one about the text. */
public final class Combination {
  private static final Answer TRUE = new Answer.Value("true");
  private static final ObjectMapper JSON = new ObjectMapper();

  /** A passage, and its answer unless it has not been asked about. */
  public record Reading(String passage, @Nullable Answer answer) {}

  private record Said(String value, int length) {}

  private Combination() {}

  /** Whether one passage can settle the text, so that it pays to ask a few at a time. */
  public static boolean mayStopEarly(Question question) {
    return question instanceof Question.Filter || question instanceof Question.Extract;
  }

  /** The text's answer, or empty while it depends on a passage that has not been asked about. */
  public static Optional<Answer> of(Question question, List<Reading> readings) {
    Optional<Answer> settled = settledByOne(question, readings);
    if (settled.isPresent()) {
      return settled;
    }
    // Only a passage that holds can make up for one that failed.
    if (holding(question).isPresent()
        && readings.stream().anyMatch(each -> each.answer() == null)) {
      return Optional.empty();
    }
    for (int i = 0; i < readings.size(); i++) {
      Answer answer = readings.get(i).answer();
      if (answer == null) {
        return Optional.empty();
      } else if (answer instanceof Answer.Failed failure) {
        return Optional.of(
            new Answer.Failed(
                "in passage %s of %s, %s".formatted(i + 1, readings.size(), failure.reason()),
                failure.firm()));
      }
    }
    return Optional.of(ofAll(question, readings));
  }

  /**
   * The passage that shows the text's answer best. There is none for what the text does not say.
   */
  public static Optional<Reading> witness(Question question, Answer whole, List<Reading> readings) {
    if (holding(question).map(holds -> !holds.equals(whole)).orElse(whole.equals(Answer.NONE))) {
      return Optional.empty();
    }
    Stream<Reading> valued =
        readings.stream().filter(each -> each.answer() instanceof Answer.Value);
    if (question instanceof Question.Score) {
      return valued.max(Comparator.comparingDouble(each -> Double.parseDouble(value(each))));
    } else if (question instanceof Question.Structure) {
      return valued.max(Comparator.comparingInt(each -> leaves(parse(value(each)))));
    }
    return readings.stream().filter(each -> whole.equals(each.answer())).findFirst();
  }

  /** For a question of yes or no, its yes. */
  private static Optional<Answer> holding(Question question) {
    if (question instanceof Question.Extract extract && extract.type() == ValueType.BOOLEAN) {
      return Optional.of(TRUE);
    }
    return question instanceof Question.Filter ? Optional.of(Answer.YES) : Optional.empty();
  }

  private static Optional<Answer> settledByOne(Question question, List<Reading> readings) {
    if (holding(question).isPresent() || !mayStopEarly(question)) {
      return holding(question)
          .filter(holds -> readings.stream().anyMatch(each -> holds.equals(each.answer())));
    }
    return readings.stream()
        .filter(each -> !Answer.NONE.equals(each.answer()))
        .findFirst()
        .map(Reading::answer)
        .filter(Answer.Value.class::isInstance);
  }

  private static Answer ofAll(Question question, List<Reading> readings) {
    List<Said> said =
        readings.stream()
            .filter(each -> each.answer() instanceof Answer.Value)
            .map(each -> new Said(value(each), each.passage().length()))
            .toList();
    if (said.isEmpty()) {
      return question instanceof Question.Filter ? Answer.NO : Answer.NONE;
    } else if (question instanceof Question.Structure) {
      return new Answer.Value(
          said.stream()
              .map(each -> parse(each.value()))
              .reduce(Combination::merge)
              .orElseThrow()
              .toString());
    } else if (question instanceof Question.Score) {
      double sum =
          said.stream().mapToDouble(each -> Double.parseDouble(each.value()) * each.length()).sum();
      return new Answer.Value(Double.toString(sum / said.stream().mapToInt(Said::length).sum()));
    } else if (question instanceof Question.Lean) {
      return new Answer.Value(
          Collections.max(
              Lists.transform(said, Said::value), Comparator.comparingDouble(Double::parseDouble)));
    }
    // Passages are about equally long, so each has one vote. The earliest label wins a tie.
    Map<String, Integer> votes = new LinkedHashMap<>();
    said.forEach(each -> votes.merge(each.value(), 1, Integer::sum));
    return new Answer.Value(
        Collections.max(votes.entrySet(), Map.Entry.comparingByValue()).getKey());
  }

  /** Lists are joined, and a field takes its first value. */
  private static JsonNode merge(JsonNode first, JsonNode next) {
    if (first instanceof ArrayNode list && next instanceof ArrayNode more) {
      return list.addAll(more);
    } else if (first instanceof ObjectNode row && next.isObject()) {
      next.properties()
          .forEach(
              field -> row.set(field.getKey(), merge(row.path(field.getKey()), field.getValue())));
    }
    return first.isNull() || first.isMissingNode() ? next : first;
  }

  private static int leaves(JsonNode value) {
    return value.isValueNode()
        ? (value.isNull() ? 0 : 1)
        : value.valueStream().mapToInt(Combination::leaves).sum();
  }

  private static String value(Reading reading) {
    return ((Answer.Value) requireNonNull(reading.answer())).text();
  }

  private static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
