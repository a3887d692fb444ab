package dev.tufa.operators.stage;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import java.util.List;

/** Names a stage in the store by everything that its result depends on. */
public final class StageKey {
  private StageKey() {}

  /**
   * The key of a stage that promises something: it covers the mode, the targets and the risk too.
   */
  public static Fingerprint of(
      StatementContext context, List<String> work, DistinctRows input, double risk) {
    Settings settings = context.settings();
    return of(context, work, input)
        .then(
            Fingerprint.of(
                settings.get(Settings.MODE).name(),
                Double.toHexString(settings.get(Settings.RECALL)),
                Double.toHexString(settings.get(Settings.PRECISION)),
                Double.toHexString(settings.get(Settings.ACCURACY)),
                Double.toHexString(risk)));
  }

  /**
   * Covers the LLM, the seed and the input.
   *
   * @param work the operator's name, its questions, and any other setting that matters to it
   */
  public static Fingerprint of(StatementContext context, List<String> work, DistinctRows input) {
    long seed = context.settings().get(Settings.SEED).orElseGet(context.store()::seed);
    return Fingerprint.of(
            "stage " + Checkpoints.VERSION, context.llm().profile().id(), Long.toString(seed))
        .then(Fingerprint.of(work))
        .then(of(input));
  }

  /** Stands for the rows, their order and their weights. */
  public static Fingerprint of(DistinctRows input) {
    Hasher hasher = Hashing.sha256().newHasher().putInt(input.size());
    for (int row = 0; row < input.size(); row++) {
      hasher.putLong(input.weight(row));
    }
    for (int column = 0; column < input.columns(); column++) {
      hasher.putBytes(Fingerprint.of(input.texts(column)).toBytes());
      for (int row = 0; row < input.size(); row++) {
        hasher.putInt(input.code(column, row));
      }
    }
    return Fingerprint.fromBytes(hasher.hash().asBytes());
  }
}
