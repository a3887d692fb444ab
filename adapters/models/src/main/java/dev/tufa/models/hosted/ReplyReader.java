package dev.tufa.models.hosted;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.tufa.core.model.Llm.Item;
import dev.tufa.core.model.Llm.Request;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.Shape;
import dev.tufa.core.question.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Reads a model's text into one answer for each judgment. What is in any doubt has failed. */
final class ReplyReader {
  private static final String END_OF_THINKING = "</think>";
  private static final int NO_ID = -1;

  private final Request request;
  private final UnaryOperator<String> quote;

  /** The model's words pass through {@code quote} before they appear in a failure's reason. */
  ReplyReader(Request request, UnaryOperator<String> quote) {
    this.request = request;
    this.quote = quote;
  }

  static List<Answer> allFailed(Request request, String reason) {
    return Collections.nCopies(request.judgments(), new Answer.Failed(reason));
  }

  static List<Answer> allRefused(Request request, String reason) {
    return Collections.nCopies(request.judgments(), new Answer.Failed(reason, true));
  }

  List<Answer> read(String text) {
    JsonNode answers = Json.read(objectIn(text)).path("answers");
    if (!answers.isArray()) {
      return allFailed(
          request,
          text.isBlank()
              ? "the reply was empty"
              : "the reply was not the JSON asked for: " + quote.apply(text));
    }
    ListMultimap<Integer, JsonNode> values = ArrayListMultimap.create();
    answers.forEach(answer -> values.put(id(answer.path("id")), answer.path("value")));
    List<Item> items = request.items();
    // A model that counts from 0, or splits a text in two, gives its answers to the wrong rows.
    if (items.size() > 1 && !allWithin(values.keySet(), items.size())) {
      return allFailed(request, "the reply answered for ids that were not asked about");
    }
    List<Answer> result = new ArrayList<>();
    for (int index = 0; index < items.size(); index++) {
      result.addAll(readItem(items.get(index), values.get(index + 1)));
    }
    return result;
  }

  /** Leaves out the thinking, code fence or politeness that some models put around their JSON. */
  private static String objectIn(String text) {
    int thought = text.stripLeading().startsWith("<think>") ? text.indexOf(END_OF_THINKING) : 0;
    int start = text.indexOf('{', thought);
    int end = text.lastIndexOf('}');
    return thought >= 0 && start >= 0 && start < end ? text.substring(start, end + 1) : "";
  }

  private List<Answer> readItem(Item item, List<JsonNode> values) {
    int judgments = Math.max(1, item.candidates().size());
    if (values.size() != 1) {
      String reason = values.isEmpty() ? "the reply left it out" : "the reply answered it twice";
      return Collections.nCopies(judgments, new Answer.Failed(reason));
    }
    JsonNode value = values.get(0);
    return request.question() instanceof Question.Match
        ? matches(value, judgments)
        : List.of(single(value));
  }

  private List<Answer> matches(JsonNode value, int candidates) {
    Set<Integer> ids = new HashSet<>();
    value.forEach(id -> ids.add(id(id)));
    if (!value.isArray() || !allWithin(ids, candidates)) {
      return Collections.nCopies(candidates, wrong(value, "a list of the candidates' ids"));
    }
    return IntStream.rangeClosed(1, candidates)
        .mapToObj(id -> Answer.of(ids.contains(id)))
        .toList();
  }

  private Answer single(JsonNode value) {
    Question question = request.question();
    if (value.isNull() && Task.of(question) != Task.FILTER) {
      return Answer.NONE;
    }
    Optional<String> text = Optional.of(value).filter(JsonNode::isValueNode).map(JsonNode::asText);
    return switch (Task.of(question)) {
      case FILTER, MATCH ->
          text.flatMap(ValueType.BOOLEAN::canonical)
              .map(truth -> verdict(Boolean.parseBoolean(truth)))
              .orElseGet(() -> wrong(value, "true or false"));
      case CLASSIFY ->
          found(
              text.flatMap(name -> offered(name, ((Question.Classify) question).labels())),
              value,
              "one of the labels");
      case EXTRACT, STRUCTURE, ACQUIRE -> typed(value, Shapes.askedBy(question).orElseThrow());
      case SCORE ->
          found(
              text.flatMap(ValueType.DOUBLE::canonical).filter(ReplyReader::isShare),
              value,
              "a number from 0 to 1");
      case DECOMPOSE -> typed(value, Question.Decompose.SHAPE);
      case SUMMARIZE, CLUSTER, COMPLETE, REASON, REWRITE -> typed(value, ValueType.VARCHAR);
    };
  }

  /** A hosted model does not say how sure it is, so it leans all the way. */
  private Answer verdict(boolean holds) {
    return request.question() instanceof Question.Lean
        ? new Answer.Value(holds ? "1" : "0")
        : Answer.of(holds);
  }

  private Answer typed(JsonNode value, Shape shape) {
    return Shapes.canonical(value, shape)
        .map(
            read ->
                read.isNull()
                    ? Answer.NONE
                    : new Answer.Value(read.isTextual() ? read.asText() : read.toString()))
        .orElseGet(() -> wrong(value, "of type " + shape.name()));
  }

  private Answer found(Optional<String> text, JsonNode value, String expected) {
    return text.<Answer>map(Answer.Value::new).orElseGet(() -> wrong(value, expected));
  }

  private static boolean isShare(String number) {
    double share = Double.parseDouble(number);
    return share >= 0 && share <= 1;
  }

  /** The label as it was offered. Letter case matters only between labels that differ by it. */
  private static Optional<String> offered(String name, List<Label> labels) {
    List<String> alike =
        labels.stream()
            .map(Label::name)
            .filter(label -> label.strip().equalsIgnoreCase(name.strip()))
            .toList();
    return alike.size() == 1
        ? Optional.of(alike.get(0))
        : Optional.of(name).filter(alike::contains);
  }

  private Answer wrong(JsonNode value, String expected) {
    String given = value.isMissingNode() ? "with no value" : quote.apply(value.toString());
    return new Answer.Failed("the model answered " + given + ", which is not " + expected);
  }

  private static int id(JsonNode id) {
    return Json.wholeNumber(id).orElse(NO_ID);
  }

  private static boolean allWithin(Set<Integer> ids, int count) {
    return ids.stream().allMatch(id -> id >= 1 && id <= count);
  }
}
