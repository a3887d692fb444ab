package dev.tufa.planner.explain;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import dev.tufa.core.meter.Figures;
import dev.tufa.cost.Estimate;
import dev.tufa.cost.Range;
import dev.tufa.planner.stage.Journal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Lays steps out as the rows of a table. */
final class Lines {
  static final ImmutableList<String> COLUMNS =
      ImmutableList.of("step", "rows", "judgments", "tokens", "dollars", "time");

  private final List<List<String>> lines = new ArrayList<>();

  List<List<String>> all() {
    return lines;
  }

  void add(Step step) {
    add(step, "", "");
  }

  private void add(Step step, String first, String rest) {
    lines.add(
        List.of(
            first + step.text(),
            step.rows().map(rows -> range(rows, Lines::count)).orElse(""),
            cell(step, Estimate::judgments, actual -> (double) actual.judgments(), Lines::count),
            cell(step, Estimate::tokens, actual -> (double) actual.tokens(), Lines::count),
            cell(step, Estimate::dollars, Journal.Actual::dollars, Figures::dollars),
            cell(
                step,
                Estimate::seconds,
                actual -> actual.time().toMillis() / 1000.0,
                Lines::time)));
    for (String note : step.notes()) {
      lines.add(
          List.of(rest + (step.inputs().isEmpty() ? "· " : "│ · ") + note, "", "", "", "", ""));
    }
    for (int i = 0; i < step.inputs().size(); i++) {
      boolean last = i == step.inputs().size() - 1;
      add(step.inputs().get(i), rest + (last ? "└ " : "├ "), rest + (last ? "  " : "│ "));
    }
  }

  private static String cell(
      Step step,
      Function<Estimate, Range> expected,
      ToDoubleFunction<Journal.Actual> actual,
      DoubleFunction<String> spelling) {
    Optional<Range> range = step.expected().map(expected);
    return step.actual()
        .map(
            spent ->
                spelling.apply(actual.applyAsDouble(spent))
                    + range
                        .map(figure -> " (expected " + bounds(figure, spelling) + ")")
                        .orElse(""))
        .orElseGet(() -> range.map(figure -> range(figure, spelling)).orElse(""));
  }

  private static String range(Range range, DoubleFunction<String> spelling) {
    String likely = spelling.apply(range.likely());
    String bounds = bounds(range, spelling);
    return bounds.equals(likely) ? likely : likely + " (" + bounds + ")";
  }

  private static String bounds(Range range, DoubleFunction<String> spelling) {
    return Stream.of(range.low(), range.high())
        .map(spelling::apply)
        .distinct()
        .collect(joining("–"));
  }

  private static String count(double number) {
    return Figures.count(Math.round(number));
  }

  private static String time(double seconds) {
    return Figures.time(Duration.ofMillis(Math.round(seconds * 1000)));
  }
}
