package dev.tufa.planner.catalog.join;

import com.google.common.collect.Lists;
import dev.tufa.core.Cancellation;
import dev.tufa.core.Names;
import dev.tufa.planner.catalog.Attempt;
import dev.tufa.planner.catalog.Excerpts;
import dev.tufa.planner.catalog.Profiles;
import dev.tufa.planner.catalog.Queries;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Profile;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.Workspace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks up the values of each column that could be a reference in each that could be a key. */
public final class JoinFinder {
  private static final int MOST_LEFT_ROWS = 10_000;
  private static final int MOST_RIGHT_ROWS = 1_000_000;

  private final Engine engine;
  private final Profiles profiles;
  private final Cancellation cancellation;
  private final Map<Table, List<KeyColumn>> keyColumns = new HashMap<>();

  private record Candidate(Keys left, Evidence evidence, SuggestedJoin join) {
    boolean isGuess() {
      return evidence == Evidence.COVERAGE;
    }
  }

  public JoinFinder(Engine engine, Profiles profiles, Cancellation cancellation) {
    this.engine = engine;
    this.profiles = profiles;
    this.cancellation = cancellation;
  }

  /** The rest of all the tables are read only if they could refute a join. */
  public List<SuggestedJoin> between(List<Table> from, List<Table> to, List<Table> all) {
    List<Keys> lefts = new ArrayList<>();
    if (!to.isEmpty()) {
      from.forEach(table -> read(table, columnsOf(table), false, lefts::add));
    }
    List<Candidate> found = match(lefts, to);
    // A column that plainly refers to one table covers another's ids only by chance.
    List<Keys> guessed =
        found.stream().filter(Candidate::isGuess).map(Candidate::left).distinct().toList();
    Set<Keys> explained =
        Stream.concat(
                found.stream(),
                match(guessed, all.stream().filter(table -> !to.contains(table)).toList()).stream())
            .filter(candidate -> !candidate.isGuess())
            .map(Candidate::left)
            .collect(Collectors.toSet());
    return found.stream()
        .filter(candidate -> !(candidate.isGuess() && explained.contains(candidate.left())))
        .sorted(
            Comparator.comparing(Candidate::evidence)
                .thenComparingDouble(candidate -> candidate.join().share())
                .reversed())
        .map(Candidate::join)
        .toList();
  }

  /** Only one right column's keys are in memory at a time. */
  private List<Candidate> match(List<Keys> lefts, List<Table> tables) {
    List<Candidate> found = new ArrayList<>();
    for (Table table : tables) {
      List<Keys> others =
          lefts.stream().filter(left -> !left.column().table().equals(table)).toList();
      if (!others.isEmpty()) {
        read(
            table,
            columnsOf(table).stream().filter(KeyColumn::isUnique).toList(),
            true,
            right -> others.forEach(left -> best(left, right).ifPresent(found::add)));
      }
    }
    return found;
  }

  private List<KeyColumn> columnsOf(Table table) {
    return keyColumns.computeIfAbsent(
        table,
        unused ->
            Attempt.of(
                    () -> {
                      Profile profile = profiles.of(table, cancellation);
                      return table.columns().stream()
                          .flatMap(column -> KeyColumn.of(table, column, profile).stream())
                          .toList();
                    })
                .value()
                .orElse(List.of()));
  }

  private void read(Table table, List<KeyColumn> columns, boolean right, Consumer<Keys> use) {
    if (columns.isEmpty()) {
      return;
    }
    try (Workspace workspace = engine.catalogWorkspace(cancellation)) {
      var queries = new Queries(engine, workspace);
      var excerpts = new Excerpts(queries);
      List<Column> read = Lists.transform(columns, KeyColumn::column);
      Attempt.of(
              () ->
                  right
                      ? excerpts.first(table, read, MOST_RIGHT_ROWS)
                      : excerpts.spread(table, read, MOST_LEFT_ROWS))
          .value()
          .ifPresent(
              excerpt -> {
                for (int i = 0; i < columns.size(); i++) {
                  use.accept(
                      Keys.read(columns.get(i), excerpt.columns().get(i).name(), excerpt, queries));
                }
              });
    }
  }

  /** The mildest of the cleanings that match the most rows. */
  private Optional<Candidate> best(Keys left, Keys right) {
    cancellation.check();
    return left.overlaps(right)
        .map(overlap -> Map.entry(overlap, Evidence.of(left.column(), right.column(), overlap)))
        .filter(judged -> judged.getValue() != Evidence.NONE)
        .reduce((mild, strong) -> strong.getKey().share() > mild.getKey().share() ? strong : mild)
        .map(judged -> new Candidate(left, judged.getValue(), join(left, right, judged.getKey())));
  }

  private static SuggestedJoin join(Keys left, Keys right, Overlap overlap) {
    KeyColumn from = left.column();
    KeyColumn to = right.column();
    // One FROM cannot have two tables of one name, so those go by aliases.
    boolean withSchema = from.table().name().equalsIgnoreCase(to.table().name());
    return new SuggestedJoin(
        from.table(),
        from.column().name(),
        to.table(),
        to.column().name(),
        key(from, overlap.cleaning(), withSchema) + " = " + key(to, overlap.cleaning(), withSchema),
        overlap.share(),
        right.codes(overlap.cleaning()).isUnique(),
        left.sampled() || right.sampled());
  }

  private static String key(KeyColumn key, Cleaning cleaning, boolean withSchema) {
    return cleaning.of(
        Names.quoted((withSchema ? key.table().schema() + "_" : "") + key.table().name())
            + "."
            + Names.quoted(key.column().name()),
        key);
  }
}
