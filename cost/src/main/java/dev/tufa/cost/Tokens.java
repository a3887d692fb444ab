package dev.tufa.cost;

import dev.tufa.core.image.Image;
import dev.tufa.core.image.Tickets;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.Shape;
import java.util.List;

/** Estimates tokens before a request is sent. Tokenizers differ, so only a reply is exact. */
public final class Tokens {
  /** The id and the punctuation around an item, a candidate or a label. */
  private static final int WRAPPING = 5;

  static final int SHORT_ANSWER = 7;
  private static final int EXTRACTED_ANSWER = 12;
  private static final int SENTENCE = 45;
  private static final int PARAGRAPHS = 250;
  private static final int LONGEST_VALUE = 4_000;
  private static final int ARRAY_ELEMENTS = 4;
  private static final int ACQUIRED_ROWS = 30;

  private Tokens() {}

  /** The tokens that a text takes in a request: English has four characters to a token. */
  public static int of(String text) {
    long quarters = 0;
    for (int i = 0; i < text.length(); i++) {
      quarters += text.charAt(i) < 0x80 ? 1 : 3;
    }
    return WRAPPING + (int) ((quarters + 3) / 4) + Image.TOKENS * Tickets.images(text).size();
  }

  /** The tokens of a question's instruction and labels, which each request repeats. */
  public static int of(Question question) {
    int tokens = of(question.instruction());
    if (question instanceof Question.Classify classify) {
      for (Label label : classify.labels()) {
        tokens += of(label.name() + label.description());
      }
    } else if (question instanceof Question.Structure structure) {
      tokens += of(structure.shape().name());
    } else if (question instanceof Question.Acquire acquire) {
      tokens += of(acquire.row().name());
    } else if (question instanceof Question.Reason reason) {
      return of(reason.about());
    } else if (question instanceof Question.Rewrite rewrite) {
      return of(rewrite.of());
    }
    return tokens;
  }

  /** The tokens of a request and its reply. Candidates that all items share are sent once. */
  public static Usage of(Llm.Request request, Llm.Profile profile) {
    List<Llm.Item> items = request.items();
    boolean shared =
        items.stream().allMatch(item -> item.candidates().equals(items.get(0).candidates()));
    long texts = items.stream().mapToLong(item -> of(item.text())).sum();
    long candidates =
        items.stream()
            .limit(shared ? 1 : items.size())
            .flatMap(item -> item.candidates().stream())
            .mapToLong(Tokens::of)
            .sum();
    return new Usage(
        texts + candidates + of(request.question()) + profile.overheadTokens(),
        (long) ofAnswer(request.question()) * items.size());
  }

  /** The tokens that the answer about one item usually takes. */
  public static int ofAnswer(Question question) {
    if (question instanceof Question.Extract || question instanceof Question.NameGroup) {
      return EXTRACTED_ANSWER;
    } else if (question instanceof Question.Structure structure) {
      return WRAPPING + ofValue(structure.shape());
    } else if (question instanceof Question.Acquire acquire) {
      return ACQUIRED_ROWS * ofValue(acquire.row());
    } else if (question instanceof Question.Summarize || question instanceof Question.Complete) {
      return PARAGRAPHS;
    }
    return question instanceof Question.Reason
            || question instanceof Question.Rewrite
            || question instanceof Question.Decompose
        ? SENTENCE
        : SHORT_ANSWER;
  }

  private static int ofValue(Shape shape) {
    if (shape instanceof Shape.ArrayOf array) {
      // Deep nesting must not overflow.
      return Math.min(LONGEST_VALUE, ARRAY_ELEMENTS * ofValue(array.element()));
    } else if (shape instanceof Shape.RowOf row) {
      return row.fields().entrySet().stream()
          .mapToInt(field -> of(field.getKey()) + ofValue(field.getValue()))
          .sum();
    }
    return SHORT_ANSWER;
  }
}
