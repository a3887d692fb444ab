package dev.tufa.benchmarks;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the answers to one instruction are: in a file's column of labels, or in a file of matches.
 *
 * @param positive the labels of which the instruction is true; without them the label is the answer
 */
record Labelling(
    String instruction,
    Path file,
    @Nullable String label,
    @Nullable List<String> positive,
    @Nullable Path right,
    @Nullable Path matches) {
  Oracle.Answers answers() {
    return reader().trial().oracle().answers();
  }

  private Case reader() {
    if (right != null && matches != null) {
      var join = new JoinCase();
      join.left = file;
      join.right = right;
      join.matches = matches;
      return join;
    }
    LabelledCase labelled = positive == null ? new ClassifyCase() : filter(positive);
    labelled.file = file;
    labelled.label = requireNonNullElse(label, labelled.label);
    return labelled;
  }

  private static FilterCase filter(List<String> positive) {
    var filter = new FilterCase();
    filter.positive = positive;
    return filter;
  }
}
