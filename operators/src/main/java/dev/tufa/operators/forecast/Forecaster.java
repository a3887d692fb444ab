package dev.tufa.operators.forecast;

import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Audits;
import dev.tufa.cost.Cascades;
import dev.tufa.cost.Estimate;
import dev.tufa.cost.Range;
import dev.tufa.operators.Condition;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.similarity.Similarity;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Has a method for each of the {@link Operators}. A {@code share} means what it does there. */
public final class Forecaster {
  private final Similarity similarity;
  private final Outset outset;
  private final Asking asking;
  private final Filtering filtering;
  private final Classifying classifying;
  private final Ranking ranking;
  private final Joining joining;

  public Forecaster(StatementContext context, Effort effort) {
    this.similarity = new Similarity(context);
    this.outset = new Outset(context, effort);
    var pilots = new Pilots(outset);
    this.asking = new Asking(outset);
    this.filtering = new Filtering(outset, pilots);
    this.classifying = new Classifying(outset, pilots);
    this.ranking = new Ranking(outset, pilots);
    this.joining = new Joining(outset, pilots);
  }

  public Forecast filter(Condition condition, Prospect input, double share) {
    Work work = Work.filter(condition);
    Cascades cascades = Cascades.forFilter(outset.settings, Audits.risk(outset.settings, share));
    return outset
        .finished(work, share, input)
        .orElseGet(() -> filtering.forecast(work, condition, input.byText(), cascades));
  }

  public Forecast sharedFilter(Question.Filter question, Prospect input, double share) {
    Work work = Work.sharedFilter(question);
    Cascades cascades = Cascades.forColumn(outset.settings, Audits.risk(outset.settings, share));
    return outset
        .finished(work, share, input)
        .orElseGet(
            () -> filtering.forecast(work, new Condition.Means(question, 0), input, cascades));
  }

  public Forecast askEach(Question question, Prospect input) {
    return asking.each(question, input);
  }

  public Forecast match(Question.Match question, Prospect pairs) {
    return asking.pairs(question, pairs.byText());
  }

  public Forecast classify(Question.Classify question, Prospect input, double share) {
    return finished(Work.of(question), share, input)
        .orElseGet(() -> classifying.forecast(question, input, share));
  }

  public Forecast top(
      Question.Score question, Prospect input, long rows, boolean highest, double share) {
    return finished(Work.top(question, rows, highest), share, input)
        .orElseGet(() -> ranking.forecast(question, input, rows, highest, share));
  }

  /** Each side is as in {@link JoinSide}. */
  public Forecast join(Question.Match question, Prospect left, Prospect right, double share) {
    return outset
        .finished(Work.join(question), share, left, right)
        .orElseGet(() -> joining.join(question, left, right, share));
  }

  public Forecast resolve(Question.Match question, Prospect input) {
    return finished(Work.resolve(question), 1, input)
        .orElseGet(() -> joining.resolve(question, input));
  }

  public Forecast cluster(String by, OptionalInt groups, Prospect input) {
    return finished(Work.cluster(by, groups), 1, input)
        .orElseGet(() -> Clustering.forecast(outset, by, groups, input));
  }

  /** The input is the texts of all the groups together. */
  public Forecast summarize(Question.Summarize question, Prospect input, Range groups) {
    return keepingAll(Summarizing.forecast(outset, question, input, groups));
  }

  /** The input is the sampled rows of all the groups, each of which is asked about. */
  public Forecast estimateCount(Condition condition, Prospect sample) {
    var exact =
        new Forecaster(outset.context.with(outset.settings.with("mode", "exact")), Effort.GLANCE);
    return new Forecast(
        outset.settings.get(Settings.MODE) == Mode.EXACT
            ? "asks about every text"
            : "asks about a sample of each group",
        exact.filter(condition, sample, 0).estimate(),
        Range.ONE);
  }

  public Forecast similarity(Prospect input, OptionalInt nearest) {
    if (nearest.isPresent()
        && !input.isBulk()
        && similarity.hasIndex(input.rows(), nearest.getAsInt())) {
      return new Forecast("searches a semantic index", Estimate.NONE, Range.ONE);
    }
    List<String> texts =
        IntStream.range(0, input.rows().columns())
            .mapToObj(input.rows()::texts)
            .flatMap(List::stream)
            .toList();
    return new Forecast("compares embeddings", outset.embedding(texts, input.scale()), Range.ONE);
  }

  public Forecast acquire(Question.Acquire question) {
    return finished(Work.of(question), 1).orElseGet(() -> asking.pages(question));
  }

  public Forecast explain(Question question, Prospect input) {
    return asking.reasons(question, input);
  }

  /** For texts that an earlier operator has yet to make, so that only their number is known. */
  public Forecast unseen(Question question, Range texts) {
    return asking.unseen(question, texts);
  }

  /** For an operator that drops no rows. */
  private Optional<Forecast> finished(Work work, double share, Prospect... inputs) {
    return outset.finished(work, share, inputs).map(Forecaster::keepingAll);
  }

  private static Forecast keepingAll(Forecast forecast) {
    return new Forecast(forecast.method(), forecast.estimate(), Range.ONE);
  }
}
