package dev.tufa.operators.join;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.stage.SavedStage;
import java.util.Optional;
import java.util.Set;

/** The numbers that a finished stage over pairs came to, stored under all that they depend on. */
public final class PairStage {
  /**
   * Of the numbers and of the rules that make them. It is part of the key, so versions never mix.
   */
  private static final int VERSION = 1;

  private final Fingerprint key;
  private final SavedStage saved;

  public PairStage(StatementContext context, Question question, Fingerprint input) {
    Settings settings = context.settings();
    Fingerprint answers = question.keyFor(context.llm().profile().id());
    this.key =
        Fingerprint.of(
                "pair stage " + VERSION,
                settings.get(Settings.MODE).name(),
                Double.toHexString(settings.get(Settings.RECALL)),
                Long.toString(settings.get(Settings.SEED).orElseGet(context.store()::seed)))
            .then(answers)
            .then(input);
    this.saved = new SavedStage(context.store(), key, Set.of(answers), VERSION);
  }

  Fingerprint key() {
    return key;
  }

  public void save(long[] numbers) {
    saved.save(
        out -> {
          out.writeInt(numbers.length);
          for (long number : numbers) {
            out.writeLong(number);
          }
        });
  }

  public Optional<long[]> find() {
    return saved.find(
        in -> {
          long[] numbers = new long[in.readInt()];
          for (int i = 0; i < numbers.length; i++) {
            numbers[i] = in.readLong();
          }
          return numbers;
        });
  }
}
