package dev.tufa.operators.forecast;

import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Embeddings;
import dev.tufa.cost.Estimate;
import dev.tufa.cost.Range;
import dev.tufa.cost.RewriteCosts;
import dev.tufa.cost.Tariff;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.learning.EmbedderChoice;
import dev.tufa.operators.stage.Paces;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What all the forecasts of one statement start from. */
final class Outset {
  /** A forecast of no work. */
  private static final String REUSES = "reuses its stored result";

  /** An earlier input is taken for this one if their sizes differ by no more than this factor. */
  private static final double ALIKE = 1.5;

  /** Tokens are estimated from so many texts. */
  private static final int TYPICAL = 1_000;

  final StatementContext context;
  final Settings settings;
  final Effort effort;
  final Asker asker;
  final History history;
  final Tariff tariff;

  Outset(StatementContext context, Effort effort) {
    this.context = context;
    this.settings = context.settings();
    this.effort = effort;
    this.asker = new Asker(context).tolerant();
    this.history = new History(context);
    this.tariff =
        new Tariff(context.llm().profile(), context.meter().price(), Paces.waiting(context));
  }

  /** The forecast of a job that has been finished on these very inputs. */
  Optional<Forecast> finished(Work work, double share, Prospect... inputs) {
    // The planner cannot always tell that a join keeps all of a side's rows.
    if (!Arrays.stream(inputs).allMatch(Prospect::expectsAll) || !mayBeKnown(work, inputs)) {
      return Optional.empty();
    }
    return history
        .same(work, Arrays.stream(inputs).map(Prospect::all).toList(), share)
        .map(run -> new Forecast(REUSES, Estimate.NONE, Range.of(run.selectivity())));
  }

  /** All that a sample stands for is read only if the latest run was on as many texts. */
  private boolean mayBeKnown(Work work, Prospect... inputs) {
    if (Arrays.stream(inputs).allMatch(input -> input.source().isEmpty())) {
      return true;
    }
    int size = inputs[0].source().map(Prospect.Source::size).orElse(inputs[0].rows().size());
    return history.usual(work).filter(run -> run.size() == size).isPresent();
  }

  /**
   * Allows for the job having been finished on the very rows that will come, of which this input is
   * only a superset or a sample.
   */
  Estimate allowForRerun(Work work, Prospect input, Estimate estimate) {
    Optional<History.Run> run = history.usual(work);
    if (run.isEmpty()) {
      return estimate;
    }
    Range sizes = input.scale().times(input.rows().size());
    double size = run.get().size();
    // The planner counts the texts of a sampled input, and only estimates those of a superset.
    double factor = input.scale().low() > 1 ? 1 + 1e-9 : ALIKE;
    boolean likely =
        run.get().terms() == history.terms(work)
            && sizes.low() > 0
            && input.scale().likely() != 1
            && size <= factor * sizes.likely()
            && sizes.likely() <= factor * size;
    return estimate.times(new Range(0, likely ? 0 : 1, 1));
  }

  Estimate allowForRewrite(Prospect input, Estimate estimate) {
    return RewriteCosts.allowFor(settings, estimate, input.scale().low() >= 1);
  }

  /** The tokens of a question about some of the texts, evenly spread. */
  Tariff.Sample sample(Question question, List<String> texts) {
    int stride = 1 + texts.size() / TYPICAL;
    int[] chosen =
        IntStream.iterate(0, text -> text < texts.size(), text -> text + stride).toArray();
    return asker.sample(question, new Texts(texts), chosen);
  }

  /** Embedding the texts that will come for these. */
  Estimate embedding(List<String> texts, Range scale) {
    return tariff.embedding(scale.times((double) texts.stream().mapToLong(Tokens::of).sum()));
  }

  /** The same for a guesser, which may take rough vectors. */
  Estimate guessing(List<String> texts, Range scale) {
    boolean rough = EmbedderChoice.isRough(context, texts, scale.likely());
    return embedding(texts, rough ? scale.times(Embeddings.ROUGH_TIME) : scale);
  }

  /** The method's name, with its audit unless the mode skips that. */
  String audited(String method) {
    return method
        + (settings.get(Settings.MODE) == Mode.FAST ? ", with no audit" : ", then audits");
  }
}
