package dev.tufa.cost;

import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import java.util.List;

/** Estimates tokens before a request is sent. Tokenizers differ, so only a reply is exact. */
public final class Tokens {
  /** The id and the punctuation around an item, a candidate or a label. */
  private static final int WRAPPING = 5;

  private static final int SHORT_ANSWER = 7;
  private static final int EXTRACTED_ANSWER = 12;

  private Tokens() {}

  /** The tokens that a text takes in a request: English has four characters to a token. */
  public static int of(String text) {
    long quarters = 0;
    for (int i = 0; i < text.length(); i++) {
      quarters += text.charAt(i) < 0x80 ? 1 : 3;
    }
    return WRAPPING + (int) ((quarters + 3) / 4);
  }

  /** The tokens of a question's instruction and labels, which each request repeats. */
  public static int of(Question question) {
    int tokens = of(question.instruction());
    if (question instanceof Question.Classify classify) {
      for (Label label : classify.labels()) {
        tokens += of(label.name() + label.description());
      }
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
    long answer = request.question() instanceof Question.Extract ? EXTRACTED_ANSWER : SHORT_ANSWER;
    return new Usage(
        texts + candidates + of(request.question()) + profile.overheadTokens(),
        answer * items.size());
  }
}
