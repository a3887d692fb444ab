package dev.tufa.planner.stage;

import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.meter.Report;
import dev.tufa.planner.engine.StoredRows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.Util;

/** What was done to one statement's plan, and what each step took, for EXPLAIN. */
public final class Journal {
  /** What a step took. */
  public record Actual(
      long judgments, long tokens, double dollars, Duration time, List<Promise> promises) {}

  /** A semantic call that became classical SQL, or an attempt at that which cost something. */
  public record Rewrite(String description, Actual actual) {}

  private final Meter meter;
  private final Set<String> rules = new LinkedHashSet<>();
  private final List<Rewrite> rewrites = new ArrayList<>();
  private final IdentityHashMap<RelNode, Actual> actuals = new IdentityHashMap<>();
  private final Map<String, RelNode> origins = new HashMap<>();

  public Journal(Meter meter) {
    this.meter = meter;
  }

  /** One for work that counts as a part of another step. */
  public Journal apart() {
    return new Journal(meter);
  }

  public Meter meter() {
    return meter;
  }

  public void applied(String rule) {
    rules.add(rule);
  }

  /** Runs one node's work. */
  public <T> T step(RelNode node, Supplier<T> work) {
    Supplier<Actual> watch = watch();
    T result = work.get();
    actuals.put(node, watch.get());
    return result;
  }

  /** Starts measuring, and gives what has been spent since. */
  public Supplier<Actual> watch() {
    Report before = meter.report();
    int promised = meter.promises().size();
    return () -> {
      Report after = meter.report();
      return new Actual(
          after.judgments() - before.judgments(),
          after.bill().tokens() - before.bill().tokens(),
          after.bill().dollars() - before.bill().dollars(),
          after.time().minus(before.time()),
          Util.skip(meter.promises(), promised).stream().distinct().toList());
    };
  }

  public void rewrote(String description, Actual actual) {
    rewrites.add(new Rewrite(description, actual));
  }

  /** Notes which plan gave some stored rows. */
  public void stored(StoredRows rows, RelNode plan) {
    origins.put(rows.name(), plan);
  }

  /** Those of the steps and the rewrites. */
  public long judgments() {
    return Stream.concat(actuals.values().stream(), rewrites.stream().map(Rewrite::actual))
        .mapToLong(Actual::judgments)
        .sum();
  }

  public Collection<String> rules() {
    return Collections.unmodifiableSet(rules);
  }

  public List<Rewrite> rewrites() {
    return Collections.unmodifiableList(rewrites);
  }

  public Optional<Actual> actual(RelNode node) {
    return Optional.ofNullable(actuals.get(node));
  }

  public Optional<RelNode> origin(StoredRows rows) {
    return Optional.ofNullable(origins.get(rows.name()));
  }
}
