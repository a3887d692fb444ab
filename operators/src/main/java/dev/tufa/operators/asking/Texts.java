package dev.tufa.operators.asking;

import com.google.common.primitives.ImmutableIntArray;
import com.google.common.primitives.Ints;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Tokens;
import java.util.ArrayList;
import java.util.List;

/** Distinct texts to ask about one by one. */
public final class Texts implements Subjects {
  /** About 125,000 tokens, which fills the context of most hosted models. */
  static final int MOST_CHARACTERS = 500_000;

  private final List<String> texts;

  /** Refuses a text that is too long to ask about, since cutting it could change the answer. */
  public Texts(List<String> texts) {
    for (String text : texts) {
      if (text.length() > MOST_CHARACTERS) {
        throw new TufaException(
            ErrorCode.LIMIT_EXCEEDED,
            "A text has %s, and a model is asked about at most %s. Pass a part of it, as with LEFT(text, 20000), or leave its row out."
                .formatted(
                    Figures.count(text.length(), "character"), Figures.count(MOST_CHARACTERS)));
      }
    }
    this.texts = texts;
  }

  public String get(int subject) {
    return texts.get(subject);
  }

  @Override
  public int size() {
    return texts.size();
  }

  @Override
  public Fingerprint fingerprint(int subject) {
    return Fingerprint.of(get(subject));
  }

  @Override
  public List<String> texts(int subject) {
    return List.of(get(subject));
  }

  @Override
  public String noun() {
    return "text";
  }

  @Override
  public List<Batch> pack(Question question, int[] chosen, Capacity capacity) {
    List<Batch> batches = new ArrayList<>();
    for (List<Integer> run :
        Capacity.cut(
            Ints.asList(chosen), capacity.items(), capacity.tokens(), i -> Tokens.of(get(i)))) {
      List<Llm.Item> items = run.stream().map(i -> new Llm.Item(get(i))).toList();
      batches.add(new Batch(new Llm.Request(question, items), ImmutableIntArray.copyOf(run)));
    }
    return batches;
  }
}
