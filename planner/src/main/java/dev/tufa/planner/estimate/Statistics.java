package dev.tufa.planner.estimate;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.operators.forecast.Prospect;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.stage.Exchange;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelDigest;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.TableScan;

/**
 * What the engine says of classical plans. Each is asked once, and for a bounded amount of work.
 */
public final class Statistics {
  /** Counting stops here. */
  private static final long MOST_ROWS = 50_000_000;

  /** More distinct texts than this are represented by a sample. */
  private static final int MOST_TEXTS = 40_000;

  private final Exchange exchange;
  private final ProfiledCounts profiled;
  private final Map<RelDigest, Optional<Long>> counts = new HashMap<>();
  private final Map<RelDigest, Optional<Prospect>> texts = new HashMap<>();

  Statistics(Exchange exchange, Engine engine) {
    this.profiled = new ProfiledCounts(engine);
    this.exchange = exchange;
  }

  Optional<Long> count(RelNode plan) {
    if (isInsideRecursion(plan)) {
      return Optional.empty();
    }
    return counts.computeIfAbsent(
        Plans.belowProjections(plan).getRelDigest(),
        unused ->
            profiled
                .of(plan)
                .or(() -> exchange.censuses().count(plan))
                .or(() -> unlessDataFails(() -> exchange.count(plan, MOST_ROWS))));
  }

  /** The distinct combinations of a plan's columns, unless it has too many rows to find them. */
  Optional<Prospect> texts(RelNode plan) {
    if (count(plan).orElse(MOST_ROWS) >= MOST_ROWS) {
      return Optional.empty();
    }
    return texts.computeIfAbsent(
        plan.getRelDigest(),
        unused -> unlessDataFails(() -> exchange.censuses().of(plan).prospect(MOST_TEXTS)));
  }

  /** Whether a plan reads the rows of a recursive query's last round, which only that query has. */
  private static boolean isInsideRecursion(RelNode plan) {
    return Expressions.nodes(plan).noneMatch(RepeatUnion.class::isInstance)
        && Expressions.nodes(plan)
            .anyMatch(
                node ->
                    node instanceof TableScan scan && scan.getTable().unwrap(Table.class) == null);
  }

  /** An estimate reads rows that a semantic filter may drop, and must not fail on one of those. */
  public static <T> Optional<T> unlessDataFails(Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (TufaException e) {
      if (e.code() != ErrorCode.DATA) {
        throw e;
      }
      return Optional.empty();
    }
  }
}
