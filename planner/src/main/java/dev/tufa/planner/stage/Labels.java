package dev.tufa.planner.stage;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.question.Label;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;

/** Reads and checks the labels of a CLASSIFY. */
final class Labels {
  private static final int MAX_LABELS = 1_000;
  private static final int MAX_LENGTH = 10_000;

  private Labels() {}

  /** The labels that a query gives: a name and perhaps a description on each row. */
  static List<Label> read(RelNode query, Workspace workspace) {
    if (Expressions.isCorrelated(query) || query.getRowType().getFieldCount() > 2) {
      throw invalid(
          "CLASSIFY's subquery must give a name, or a name and a description, and must not refer to the query around it.");
    }
    RelBuilder builder = Plans.builder(query.getCluster()).push(query);
    builder
        .project(builder.fields().stream().map(field -> Exchange.asText(builder, field)).toList())
        .distinct();
    // Sorted, so that the prompt is the same whatever order the engine finds them in.
    builder.sortLimit(0, MAX_LABELS + 2, builder.fields());
    List<Label> labels = new ArrayList<>();
    try (Rows rows = workspace.query(builder.build())) {
      while (rows.next()) {
        if (rows.get(0) instanceof String name && !name.isBlank()) {
          labels.add(
              new Label(name, rows.columns().size() > 1 ? Objects.toString(rows.get(1), "") : ""));
        }
      }
    }
    return labels;
  }

  /** The labels without repeats. */
  static List<Label> distinct(List<Label> labels) {
    Map<String, Label> byName = new LinkedHashMap<>();
    for (Label label : labels) {
      if (Math.max(label.name().length(), label.description().length()) > MAX_LENGTH) {
        throw new TufaException(
            ErrorCode.LIMIT_EXCEEDED,
            "A label, and its description, may have at most %s. Shorten it, as with LEFT(name, 100)."
                .formatted(Figures.count(MAX_LENGTH, "character")));
      }
      Label earlier = byName.putIfAbsent(label.name(), label);
      if (earlier != null && !earlier.equals(label)) {
        throw invalid(
            "CLASSIFY was given two descriptions for the label '"
                + label.name()
                + "'. Give each label once.");
      }
    }
    if (byName.isEmpty()) {
      throw invalid(
          "CLASSIFY has no labels: its subquery gave no name. Run the subquery alone to see why.");
    }
    if (byName.size() > MAX_LABELS) {
      throw new TufaException(
          ErrorCode.LIMIT_EXCEEDED,
          "CLASSIFY takes at most %s. Classify into broader groups first, or join with MATCHES."
              .formatted(Figures.count(MAX_LABELS, "label")));
    }
    return List.copyOf(byName.values());
  }

  private static TufaException invalid(String message) {
    return new TufaException(ErrorCode.INVALID_QUERY, message);
  }
}
