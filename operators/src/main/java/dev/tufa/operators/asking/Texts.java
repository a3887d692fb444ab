package dev.tufa.operators.asking;

import com.google.common.primitives.ImmutableIntArray;
import com.google.common.primitives.Ints;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.TufaException;
import dev.tufa.core.image.Tickets;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.model.Llm;
import dev.tufa.core.model.Passages;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Tokens;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;

/** Distinct texts to ask about one by one. */
public final class Texts implements Subjects {
  /** For a text that cannot be split: about 125,000 tokens, the context of many hosted models. */
  private static final int MOST_CHARACTERS_WHOLE = 500_000;

  private final List<String> texts;

  /** Refuses a text that is too long to ask about, since cutting it could change the answer. */
  public Texts(List<String> texts) {

    check(texts);
    this.texts = texts;
  }

  /** Refuses now what the constructor would. */
  public static void check(List<String> texts) {
    texts.forEach(text -> checkLength(text, Passages.MOST_CHARACTERS));
  }

  /** Refuses texts that cannot be one side of a pair, which is asked about whole. */
  void checkPairable() {
    Tickets.refuse("MATCHES", texts);
    texts.forEach(text -> checkLength(text, MOST_CHARACTERS_WHOLE));
  }

  boolean holdsImage(int subject) {
    return !Tickets.images(get(subject)).isEmpty();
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
    Arrays.stream(chosen).forEach(i -> checkLength(get(i), MOST_CHARACTERS_WHOLE));
    // An image goes alone, so that no other item can be taken for it.
    ToIntFunction<Integer> tokens = i -> holdsImage(i) ? capacity.tokens() + 1 : Tokens.of(get(i));
    List<Batch> batches = new ArrayList<>();
    for (List<Integer> run :
        Capacity.cut(Ints.asList(chosen), capacity.items(), capacity.tokens(), tokens)) {
      List<Llm.Item> items = run.stream().map(i -> new Llm.Item(get(i))).toList();
      batches.add(new Batch(new Llm.Request(question, items), ImmutableIntArray.copyOf(run)));
    }
    return batches;
  }

  private static void checkLength(String text, int most) {
    if (text.length() > most) {
      throw new TufaException(
          ErrorCode.LIMIT_EXCEEDED,
          "A text has %s, and a model is asked this about at most %s. Split it with CHUNKS(text), or leave its row out."
              .formatted(Figures.count(text.length(), "character"), Figures.count(most)));
    }
  }
}
