package dev.tufa.models.embedded;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Shape;
import dev.tufa.core.question.ValueType;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Has the embedded model copy values out of a text, one value to a prompt. */
final class Extractor {
  private static final int VALUE_TOKENS = 48;
  private static final int FIELD_TOKENS = 100;
  private static final String NO_VALUE = "unanswerable";

  private final Conversation conversation;

  Extractor(Conversation conversation) {
    this.conversation = conversation;
  }

  /** The model cannot list things, so it can fill a shape only if that has no array in it. */
  static boolean canFill(Shape shape) {
    return shape instanceof Shape.RowOf row
        ? row.fields().values().stream().allMatch(Extractor::canFill)
        : shape instanceof ValueType;
  }

  /** Each field is asked for by its name. */
  Answer structure(String instruction, Shape shape, String text) {
    return shape instanceof Shape.RowOf row
        ? new Answer.Value(row("", row, text).toString())
        : value(instruction, (ValueType) shape, text);
  }

  private ObjectNode row(String owner, Shape.RowOf row, String text) {
    ObjectNode values = JsonNodeFactory.instance.objectNode();
    row.fields()
        .forEach(
            (name, shape) -> {
              String field = owner + words(name);
              if (shape instanceof Shape.RowOf inner) {
                values.set(name, row(field + " ", inner, text));
              } else if (field(field, (ValueType) shape, text) instanceof Answer.Value found) {
                values.put(name, found.text());
              } else {
                values.putNull(name);
              }
            });
    return values;
  }

  private Answer field(String field, ValueType type, String text) {
    Judge.checkReadable(field);
    conversation.checkLength("a field's name", field, FIELD_TOKENS);
    return value(type == ValueType.BOOLEAN ? field + "?" : "the " + field, type, text);
  }

  private static String words(String name) {
    return name.replaceAll("_|(?<=\\p{Ll})(?=\\p{Lu})", " ").toLowerCase(Locale.ROOT);
  }

  Answer value(String instruction, ValueType type, String text) {
    String wanted = instruction.strip();
    boolean isQuestion = wanted.endsWith("?");
    if (type == ValueType.BOOLEAN) {
      String question =
          isQuestion ? wanted : "Based on the paragraph above can we conclude " + wanted + "?";
      return new Answer.Value(
          Boolean.toString(
              conversation
                  .prompts(text, question + Conversation.YES_OR_NO)
                  .anyMatch(conversation::agrees)));
    }
    // These words help it to find a name, but make it take any number for the one wanted.
    String where = type == ValueType.VARCHAR ? " mentioned in the text" : "";
    String question =
        (isQuestion ? wanted : "What is " + wanted + where + "?")
            + " (If the question is unanswerable, say \""
            + NO_VALUE
            + "\")";
    return conversation
        .prompts(text, question)
        .map(prompt -> read(conversation.complete(prompt, VALUE_TOKENS), type, text))
        .filter(answer -> !answer.equals(Answer.NONE))
        .findFirst()
        .orElse(Answer.NONE);
  }

  private static Answer read(String reply, ValueType type, String text) {
    boolean declined = reply.isEmpty() || reply.equalsIgnoreCase(NO_VALUE);
    if (declined || (type != ValueType.VARCHAR && !TypedValues.isNumeric(reply))) {
      return Answer.NONE;
    }
    // The model often loses capitals, which the text still has.
    Matcher quoted =
        Pattern.compile(Pattern.quote(reply), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
            .matcher(text);
    String spelling = !text.contains(reply) && quoted.find() ? quoted.group() : reply;
    return new Answer.Value(
        TypedValues.read(spelling, type)
            .orElseThrow(
                () -> new Unanswerable("answered '" + reply + "', which is not of type " + type)));
  }
}
