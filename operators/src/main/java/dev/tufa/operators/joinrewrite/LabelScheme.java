package dev.tufa.operators.joinrewrite;

import dev.tufa.core.meter.Figures;
import dev.tufa.core.question.Answer;
import dev.tufa.cost.JoinCosts;
import java.util.List;

/** The scheme that classifies one side of a join into the other, a short list of labels. */
final class LabelScheme {
  static final int MOST_LABELS = 500;
  private static final int LONGEST_LABEL = 100;

  /** A list of labels is at most one in so many of the other side's texts. */
  private static final int TEXTS_PER_LABEL = 4;

  private LabelScheme() {}

  static boolean fits(List<String> labels, int texts) {
    return labels.size() <= MOST_LABELS
        && labels.size() * TEXTS_PER_LABEL <= texts
        && labels.stream().allMatch(label -> label.length() <= LONGEST_LABEL);
  }

  static Scheme of(
      Classification classes,
      List<String> labels,
      boolean labelsFirst,
      JoinCosts.Outlook outlook,
      double tokens) {
    Keyer keyer =
        (before, after) ->
            labelsFirst
                ? List.of(asLabels(before), classes.of(after))
                : List.of(classes.of(before), asLabels(after));
    String detail =
        "each text classified into the %s %s MATCHES"
            .formatted(Figures.count(labels.size(), "text"), labelsFirst ? "before" : "after");
    return new Scheme("labels", detail, true, keyer, outlook, tokens, labels.size());
  }

  private static List<Answer> asLabels(List<String> texts) {
    return texts.stream().<Answer>map(Answer.Value::new).toList();
  }
}
