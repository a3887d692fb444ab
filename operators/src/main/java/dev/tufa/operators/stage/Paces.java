package dev.tufa.operators.stage;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.store.AnswerStore;
import dev.tufa.cost.Pace;
import dev.tufa.cost.Waiting;
import dev.tufa.operators.StatementContext;
import java.io.DataInput;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps the models' measured speeds in the store. */
public final class Paces {
  private static final int VERSION = 1;

  /** A shorter time says more about the machine's load than about the model. */
  private static final double LEAST_SECONDS = 2;

  private final AnswerStore store;
  private final Map<String, Pace> unsaved = new HashMap<>();

  public Paces(AnswerStore store) {
    this.store = store;
  }

  /** Prices time by what the store has now. */
  public static Waiting waiting(StatementContext context) {
    var paces = new Paces(context.store());
    Map<String, Pace> read = new HashMap<>();
    return new Waiting(context.settings(), model -> read.computeIfAbsent(model, paces::find));
  }

  /** Notes a measurement of the model with this id, and saves it once there is enough. */
  public void add(String model, Pace measured) {
    Pace recent = unsaved.merge(model, measured, Pace::plus);
    if (recent.seconds() >= LEAST_SECONDS) {
      Pace pace = find(model).updated(recent);
      unsaved.remove(model);
      entry(model)
          .save(
              out -> {
                for (Usage usage : List.of(pace.estimated(), pace.actual())) {
                  out.writeLong(usage.input());
                  out.writeLong(usage.output());
                }
                out.writeDouble(pace.seconds());
              });
    }
  }

  private Pace find(String model) {
    return entry(model)
        .find(in -> new Pace(usage(in), usage(in), in.readDouble()))
        .orElse(Pace.UNMEASURED);
  }

  private static Usage usage(DataInput in) throws IOException {
    return new Usage(in.readLong(), in.readLong());
  }

  private SavedStage entry(String model) {
    return new SavedStage(store, Fingerprint.of("pace", model), Set.of(), VERSION);
  }
}
