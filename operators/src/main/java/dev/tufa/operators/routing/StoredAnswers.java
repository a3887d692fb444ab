package dev.tufa.operators.routing;

import dev.tufa.core.question.Answer;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.bulk.Page;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Looks up in the store, on the driver, rows that it need not keep. */
record StoredAnswers(StatementContext context, Topic topic, Topic.Given given) {
  /** By row number, for the rows that are not given. */
  Map<Long, Answer> of(Page page) {
    int[] open = open(page);
    Topic.Panel panel = topic.open(context, page.distinct().only(open));
    int[] labels = panel.oracle(() -> Errand.PLAIN).answers();
    Map<Long, Answer> answers = new HashMap<>();
    for (int i = 0; i < open.length; i++) {
      if (labels[i] != Ledger.UNKNOWN) {
        answers.put(page.number(open[i]), panel.answer(i));
      }
    }
    return answers;
  }

  /** How many of a page's rows are neither given nor stored. */
  int missing(Page page) {
    return open(page).length - of(page).size();
  }

  private int[] open(Page page) {
    DistinctRows rows = page.distinct();
    return IntStream.range(0, rows.size())
        .filter(row -> given.answer(rows, row).isEmpty())
        .toArray();
  }
}
