package dev.tufa.planner.stage;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.tufa.planner.semantic.Plans;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * Decides each text once in a statement on a distributed engine, so that calls which guess never
 * disagree. The operators see to that among small stages, but keep nothing of a large one.
 */
public final class Decisions {
  /**
   * What became of a census of one column.
   *
   * @param rows the text, its count and its answer
   * @param failed texts that the model failed on; the operators remember those, and why
   */
  record Outcome(RelNode rows, List<String> failed) {}

  private final Exchange exchange;
  private final ListMultimap<Object, RelNode> answers = ArrayListMultimap.create();
  private final Set<Object> decidedInBulk = new HashSet<>();

  public Decisions(Exchange exchange) {
    this.exchange = exchange;
  }

  /** The census with its answers, of which only those for new texts are the function's. */
  RelNode answered(Object question, Census census, Function<Census, Outcome> decide) {
    if (!answers.containsKey(question) || !(census.isBulk() || decidedInBulk.contains(question))) {
      return keep(question, census, decide);
    }
    Census fresh = census.without(known(question));
    if (fresh.size() > 0) {
      var unused = keep(question, fresh, decide);
    }
    return census.answered(known(question));
  }

  private RelNode keep(Object question, Census census, Function<Census, Outcome> decide) {
    Outcome outcome = decide.apply(census);
    RelBuilder builder = Plans.builder(outcome.rows().getCluster()).push(outcome.rows());
    builder.project(builder.field(0), builder.field(2));
    if (!outcome.failed().isEmpty()) {
      builder = EngineCalls.except(builder, exchange.table(outcome.failed()));
    }
    answers.put(question, builder.build());
    if (census.isBulk()) {
      decidedInBulk.add(question);
    }
    return outcome.rows();
  }

  /** Each text once, with its answer. Small stages may have met the same ones. */
  private RelNode known(Object question) {
    List<RelNode> stages = answers.get(question);
    RelBuilder builder =
        Plans.builder(stages.get(0).getCluster()).pushAll(stages).union(true, stages.size());
    return (stages.size() == 1
            ? builder
            : builder.aggregate(builder.groupKey(0), EngineCalls.min(builder, builder.field(1))))
        .build();
  }
}
