package dev.tufa.operators.forecast;

import dev.tufa.core.model.Embedder;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Audits;
import dev.tufa.cost.Embeddings;
import dev.tufa.cost.Estimate;
import dev.tufa.cost.PairSearches;
import dev.tufa.cost.Range;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.cascade.WeightedTexts;
import dev.tufa.operators.join.Scout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Forecasts a semantic join, and RESOLVE. */
final class Joining {
  /** Neighbours that a pilot tries for each left text, if it has the judgments. */
  private static final int NEIGHBOURS = 3;

  /** The share of a text's matches that are among so few neighbours. */
  private static final Range FOUND = new Range(1, 1.1, 3);

  /** In most joins, most left rows have one match. */
  private static final Range USUAL_MATCHES = new Range(0, 0.8, 10);

  private record Sides(Question question, DistinctRows left, DistinctRows right) {}

  private final Outset outset;
  private final Pilots pilots;
  private final Map<Sides, Range> matches = new HashMap<>();

  Joining(Outset outset, Pilots pilots) {
    this.outset = outset;
    this.pilots = pilots;
  }

  Forecast join(Question.Match question, Prospect left, Prospect right, double share) {
    Scout scout = Scout.ofBlocks(outset.context, outset.asker, question, left.rows(), right.rows());
    if (scout.pairs() == 0) {
      return new Forecast("has no pairs to compare", Estimate.NONE, Range.ZERO);
    }
    Range lefts = left.scale().times(scout.lefts());
    Range partners = right.scale().times((double) scout.pairs() / scout.lefts());
    Range pairs = lefts.times(partners);
    // Rows without partners are not among the scout's, and have no match.
    Range each =
        matches
            .computeIfAbsent(
                new Sides(question, left.rows(), right.rows()),
                key -> matches(question, scout, right.thinning()))
            .times(right.scale())
            .min(partners);
    Range selectivity = each.times((double) scout.lefts() / left.rows().size());
    double risk = Audits.risk(outset.settings, share);

    Range unstored = scout.unstored();

    String method = "asks about every pair";
    Estimate estimate = outset.tariff.asking(pairs.times(unstored), scout.inBlocks());
    if (PairSearches.pays(scout.costs(risk, left.scale().likely(), right.scale().likely()))) {
      Range searched = PairSearches.searched(lefts, each, pairs);
      Range audited = PairSearches.audited(outset.settings, risk, lefts, partners, each);
      method = outset.audited("asks about the likeliest pairs");
      estimate =
          outset
              .tariff
              .askingInBatches(searched.times(unstored), scout.singly())
              .plus(
                  outset.tariff.asking(
                      audited.min(pairs.minus(searched)).times(unstored), scout.inBlocks()))
              .plus(embedding(List.of(left, right)));
    }
    estimate = outset.allowForRewrite(left, outset.allowForRewrite(right, estimate));
    return new Forecast(
        method, outset.allowForRerun(Work.join(question), left, estimate), selectivity);
  }

  private Estimate embedding(List<Prospect> sides) {
    double texts =
        sides.stream()
            .mapToDouble(side -> side.scale().likely() * side.rows().texts(0).size())
            .sum();
    Embedder embedder = outset.context.embedder();
    boolean rough = PairSearches.embedsRoughly(texts) && !embedder.rough().equals(embedder);
    double time = rough ? Embeddings.ROUGH_TIME : 1;
    return sides.stream()
        .map(side -> outset.embedding(side.rows().texts(0), side.scale().times(time)))
        .reduce(Estimate.NONE, Estimate::plus);
  }

  Forecast resolve(Question.Match question, Prospect input) {
    List<String> texts = new WeightedTexts(input.rows()).texts().stream().sorted().toList();
    if (texts.size() < 2) {
      return new Forecast("has no pairs to compare", Estimate.NONE, Range.ONE);
    }
    Scout scout = Scout.within(outset.context, outset.asker, question, texts);
    Range count = input.scale().times(texts.size());
    Range pairs = count.map(PairSearches::within);
    boolean exact = outset.settings.get(Settings.MODE) == Mode.EXACT;
    boolean everyPair = exact || PairSearches.few(pairs.likely(), count.likely());
    Estimate estimate =
        everyPair
            ? outset.tariff.asking(pairs.times(scout.unstored()), scout.inBlocks())
            : outset
                .tariff
                .askingInBatches(PairSearches.resolving(count), scout.singly())
                .plus(embedding(List.of(input)));
    return new Forecast(
        everyPair ? "asks about every pair" : "asks about neighbours, and merges groups",
        outset.allowForRerun(Work.resolve(question), input, estimate),
        Range.ONE);
  }

  /** For each left row, among all the right rows at hand. */
  private Range matches(Question.Match question, Scout scout, double thinning) {
    Work work = Work.join(question);
    int judgments = pilots.claim(work, (int) Math.min(Integer.MAX_VALUE, scout.pairs()));
    if (judgments > 0) {
      boolean embeds = outset.effort == Effort.SAMPLE;
      int neighbours = embeds ? NEIGHBOURS : 2;
      AnswerSheet sheet = scout.nearest(judgments / neighbours, neighbours, embeds);
      pilots.run(() -> outset.asker.ask(sheet, sheet.unasked(), Errand.PLAIN));
      if (sheet.unasked().length == 0) {
        long hits =
            IntStream.range(0, sheet.size())
                .filter(pair -> Answer.YES.equals(sheet.get(pair)))
                .count();
        double rows = Math.min(judgments / neighbours, scout.lefts());
        Range found =
            Range.ofShare((double) hits, sheet.size()).times(sheet.size() / rows).times(FOUND);
        // Where rows have several matches among so few neighbours, they may have any number.
        return (double) hits > rows
            ? found.max(new Range(0, 0, (double) scout.pairs() / scout.lefts()))
            : found;
      }
    }

    // These are among all the right rows, of which a sample holds only its share.
    return outset
        .history
        .usual(work)
        .map(run -> Range.around(0, run.selectivity(), USUAL_MATCHES.high()))
        .orElse(USUAL_MATCHES)
        .times(1 / thinning);
  }
}
