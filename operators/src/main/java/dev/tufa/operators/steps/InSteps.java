package dev.tufa.operators.steps;

import dev.tufa.core.question.Answer;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Series;
import dev.tufa.operators.bulk.AnswerPage;
import dev.tufa.operators.bulk.Bulk;
import dev.tufa.operators.bulk.BulkAnswers;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.bulk.Page;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Brings a large input through the driver for an operator that asks about every row. Several pages
 * make one step, since the model's lanes stand idle at the end of each.
 */
public final class InSteps {
  /** A thousand requests of a usual size. */
  private static final int ROWS = 20_000;

  private static final long CHARACTERS = 20_000_000;

  private final int columns;
  private final Series series;
  private final Function<DistinctRows, List<Answer>> operator;
  private final Map<Page.Row, Answer> failures = new LinkedHashMap<>();
  private final List<Page.Row> waiting = new ArrayList<>();
  private long characters;

  private InSteps(int columns, Series series, Function<DistinctRows, List<Answer>> operator) {
    this.columns = columns;
    this.series = series;
    this.operator = operator;
  }

  /**
   * Refuses before it pays, if the outlay clearly does not fit the budget.
   *
   * @param operator makes, for an asker, what answers the rows of one step
   */
  public static BulkAnswers ask(
      StatementContext context,
      Asker asker,
      BulkRows input,
      Series.Outlay outlay,
      Errand errand,
      Function<Asker, Function<DistinctRows, List<Answer>>> operator) {
    asker.require(outlay.least(), outlay.usage(), errand);
    var series = new Series(input.size(), outlay);
    var steps = new InSteps(input.columns(), series, operator.apply(asker.inSteps(series)));
    Bulk<AnswerPage> pages = input.pages().mapOnDriver(steps::take);
    series.warn(context.meter());
    return new BulkAnswers(pages, steps.failures);
  }

  /** The answers of the step that a page completes, or else none. */
  private AnswerPage take(Page page) {
    for (int row = 0; row < page.size(); row++) {
      Page.Row next = page.row(row);
      waiting.add(next);
      characters += next.texts().stream().filter(Objects::nonNull).mapToLong(String::length).sum();
    }
    boolean full =
        waiting.size() >= ROWS || characters >= CHARACTERS || series.isLast(waiting.size());
    return full && !waiting.isEmpty()
        ? step()
        : new AnswerPage(new Page(columns, List.of()), row -> Answer.NONE);
  }

  private AnswerPage step() {
    waiting.sort(Comparator.comparingLong(Page.Row::number));
    var rows = new Page(columns, waiting);
    waiting.clear();
    characters = 0;
    series.begin(rows.size());
    List<Answer> answers = operator.apply(rows.distinct());
    IntStream.range(0, rows.size())
        .filter(row -> answers.get(row) instanceof Answer.Failed)
        .forEach(row -> failures.put(rows.row(row), answers.get(row)));
    return new AnswerPage(rows, answers::get);
  }
}
