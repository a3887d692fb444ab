package dev.tufa.operators.stage;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.Input;
import dev.tufa.operators.StatementContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Names a stage in the store by everything that its result depends on. */
public final class StageKey {
  private StageKey() {}

  /** The key of a stage that promises something: it covers the targets and the risk too. */
  public static Fingerprint of(
      StatementContext context, List<String> work, Input input, double risk) {
    Settings settings = context.settings();
    double[] targets = {
      settings.get(Settings.RECALL),
      settings.get(Settings.PRECISION),
      settings.get(Settings.ACCURACY),
      risk
    };
    return of(context, work, input.fingerprint(), targets);
  }

  /**
   * Covers the LLM, the seed, the mode and the input.
   *
   * @param work the operator's name, and its questions
   * @param targets any other settings that matter to it
   */
  public static Fingerprint of(
      StatementContext context, List<String> work, Fingerprint input, double... targets) {
    List<String> settings = new ArrayList<>(List.of(context.settings().get(Settings.MODE).name()));
    Arrays.stream(targets).mapToObj(Double::toHexString).forEach(settings::add);
    return Fingerprint.of(
            "stage " + Checkpoints.VERSION,
            context.llm().profile().id(),
            Long.toString(context.seed()))
        .then(Fingerprint.of(work))
        .then(input)
        .then(Fingerprint.of(settings));
  }
}
