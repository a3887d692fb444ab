package dev.tufa.operators.forecast;

import dev.tufa.core.meter.Usage;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Estimate;
import dev.tufa.cost.Range;
import dev.tufa.cost.Summaries;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.cascade.WeightedTexts;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Forecasts SUMMARIZE. */
final class Summarizing {
  private Summarizing() {}

  /** Stands for the texts of so many groups, in whatever order they come. */
  static DistinctRows input(Stream<String> texts, long groups) {
    List<String> distinct = texts.distinct().sorted().toList();
    return new DistinctRows(
        List.of(distinct),
        new int[][] {IntStream.range(0, distinct.size()).toArray()},
        LongStream.generate(() -> groups).limit(distinct.size()).toArray());
  }

  static Forecast forecast(
      Outset outset, Question.Summarize question, Prospect input, Range groups) {
    List<String> texts = new WeightedTexts(input.rows()).texts();
    Work work = Work.of(question);
    var whole = new Prospect(input(texts.stream(), Math.round(groups.likely())), input.scale());
    return outset
        .finished(work, 1, whole)
        .orElseGet(
            () -> {
              Range tokens = input.scale().times(Tokens.of(String.join("\n- ", texts)));
              var summaries = new Summaries(question, outset.context.llm().profile());
              Range parts =
                  summaries.parts(
                      input.scale().times((double) texts.stream().mapToLong(Tokens::of).sum()),
                      groups);
              boolean merges = parts.likely() > Math.ceil(groups.likely());
              Estimate estimate =
                  Estimate.between(
                      price(outset, summaries, tokens.low(), parts.low(), false),
                      price(outset, summaries, tokens.likely(), parts.likely(), merges),
                      price(
                          outset,
                          summaries,
                          tokens.high(),
                          parts.high(),
                          parts.high() > groups.low()));
              return new Forecast(
                  merges
                      ? "summarizes in parts, then merges the summaries"
                      : "summarizes each group at once",
                  outset.allowForRerun(work, input, estimate),
                  Range.ONE);
            });
  }

  private static Estimate price(
      Outset outset, Summaries summaries, double tokens, double parts, boolean merges) {
    long merged = merges ? Math.round(parts) : 0;
    double requests = parts + (double) summaries.merges(merged);
    Usage usage = summaries.firstLevel(tokens, parts).plus(summaries.laterLevels(merged));
    return outset.tariff.requests(requests, usage);
  }
}
