package dev.tufa.operators.forecast;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Audits;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.Input;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.stage.SavedStage;
import dev.tufa.operators.stage.StageKey;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What the store remembers of finished work. TEACH and FORGET discard it with the question's
 * stages.
 */
public final class History {
  private static final int VERSION = 1;

  /**
   * How a job went on an input of so many rows.
   *
   * @param selectivity as in {@link Forecast}
   * @param terms stands for its manner and the settings
   */
  record Run(int size, double selectivity, long terms) {}

  private final StatementContext context;

  public History(StatementContext context) {
    this.context = context;
  }

  /** Notes that the job has been done, on some input. */
  public void ran(Work work, int size, double selectivity) {
    var run = new Run(size, selectivity, terms(work));
    Optional<Run> before = usual(work);
    // A few rows say less than the many before them.
    if (size > 0 && before.filter(old -> old.equals(run) || old.size() > 2L * size).isEmpty()) {
      save(entry(work, usualKey(work)), run);
    }
  }

  /** Notes also that it would cost nothing to do it again on these very inputs. */
  public void finished(Work work, List<? extends Input> inputs, double share, double selectivity) {
    int size = inputs.stream().mapToInt(Input::size).findFirst().orElse(1);
    ran(work, size, selectivity);
    SavedStage receipt = entry(work, exactKey(work, inputs, share));
    if (size > 0 && find(receipt).isEmpty()) {
      save(receipt, new Run(size, selectivity, terms(work)));
    }
  }

  /** The latest large run. */
  Optional<Run> usual(Work work) {
    return find(entry(work, usualKey(work)));
  }

  /** The run on these very inputs, under today's settings. */
  Optional<Run> same(Work work, List<? extends Input> inputs, double share) {
    return usual(work).flatMap(any -> find(entry(work, exactKey(work, inputs, share))));
  }

  /** What a run of the job would have as its terms today. */
  long terms(Work work) {
    var nothing = new DistinctRows(List.of(), new int[0][], new long[0]);
    return exactKey(work, List.of(nothing), 1).high();
  }

  private Fingerprint usualKey(Work work) {
    return Fingerprint.of("usual run", context.llm().profile().id(), work.subject());
  }

  private Fingerprint exactKey(Work work, List<? extends Input> inputs, double share) {
    Settings settings = context.settings();
    List<String> name =
        List.of(
            "finished run",
            work.subject(),
            work.manner(),
            settings.get(Settings.SMALL),
            context.small().map(small -> small.profile().id()).orElse(""));
    return inputs.stream()
        .map(input -> StageKey.of(context, name, input, Audits.risk(settings, share)))
        .reduce(Fingerprint.of(name).then(usualKey(work)), Fingerprint::then);
  }

  private SavedStage entry(Work work, Fingerprint key) {
    String model = context.llm().profile().id();
    return new SavedStage(
        context.store(),
        key,
        work.questions().stream()
            .map(question -> question.keyFor(model))
            .collect(Collectors.toSet()),
        VERSION);
  }

  private static Optional<Run> find(SavedStage entry) {
    return entry.find(in -> new Run(in.readInt(), in.readDouble(), in.readLong()));
  }

  private static void save(SavedStage entry, Run run) {
    entry.save(
        out -> {
          out.writeInt(run.size());
          out.writeDouble(run.selectivity());
          out.writeLong(run.terms());
        });
  }
}
