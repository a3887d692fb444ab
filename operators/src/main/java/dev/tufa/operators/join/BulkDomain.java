package dev.tufa.operators.join;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.cost.JoinCosts;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.Pairing;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** A join whose sides stay with the engine's workers. */
final class BulkDomain implements Domain {
  private final StatementContext context;
  private final Asker asker;
  private final BulkSpace space;
  private final BulkSpace audited;
  private final Verdicts verdicts;

  /** The weights of the covered rows for which the search found a match, by number. */
  private final Map<Integer, Long> matched = new HashMap<>();

  BulkDomain(
      StatementContext context, Asker asker, Question.Match question, JoinInput.InBulk input) {
    this.context = context;
    this.asker = asker;
    this.space = BulkSpace.of(context, asker, question, input);
    this.audited = input.kept() == JoinInput.Kept.RIGHT ? space.mirror() : space;
    this.verdicts = space.verdicts();
  }

  @Override
  public Verdicts verdicts() {
    return verdicts;
  }

  @Override
  public Extent extent() {
    return audited.extent();
  }

  @Override
  public Fingerprint fingerprint() {
    return audited.fingerprint();
  }

  @Override
  public JoinCosts costs(double risk) {
    return audited.costs(context, asker, risk);
  }

  @Override
  public void sweep(Errand errand) {
    if (space.pairs() > Sweep.STEP_PAIRS) {
      Covered.Piece first = space.first();
      Usage whole = sweepOf(first).price(first.rows(), space.pairs());
      Covered.Piece sample = space.sample(space.left().sample(Fingerprint.of("rows")));
      Sweep.require(asker, whole, sweepOf(sample).unstoredShare(sample.rows()), errand);
    }
    var later = new AtomicLong(space.pairs());
    space.forEachPiece(
        piece ->
            sweepOf(piece)
                .ask(
                    piece.rows(),
                    space.pairs(),
                    errand.followedBy(later.addAndGet(-piece.space().size()))));
  }

  @Override
  public SortedMap<Long, Answer> learnTaught() {
    Map<Fingerprint, Answer> taught = Taught.findable(context, verdicts.question(), space.pairs());
    SortedMap<Long, Answer> found = new TreeMap<>();
    if (!taught.isEmpty()) {
      space.forEachPiece(
          piece ->
              Taught.among(context, taught, piece.space(), piece.space().left::partners)
                  .forEach(
                      (pair, answer) -> {
                        verdicts.keep(pair, answer);
                        found.put(numbers(pair), answer);
                      }));
    }
    return found;
  }

  @Override
  public void search(Supplier<JoinGoal> goals) {
    space.release();
    BulkSearch.run(context, audited, goals, row -> matched.put((int) row.number(), row.weight()));
  }

  @Override
  public Covered covered() {
    return new BulkCovered(audited, matched);
  }

  @Override
  public List<Pairing> pairings() {
    return verdicts.pairings().stream()
        .sorted(
            Comparator.comparing((Pairing pair) -> pair.answer() instanceof Answer.Failed)
                .thenComparing(Pairing::left)
                .thenComparing(Pairing::right))
        .toList();
  }

  @Override
  public long[] save() {
    return Arrays.stream(verdicts.matches()).map(this::numbers).toArray();
  }

  @Override
  public void restore(long[] saved) {
    Map<Long, Integer> lefts = space.left().codes(Arrays.stream(saved).mapToInt(Verdicts::left));
    Map<Long, Integer> rights = space.right().codes(Arrays.stream(saved).mapToInt(Verdicts::right));
    for (long pair : saved) {
      verdicts.put(
          Verdicts.pair(
              requireNonNull(lefts.get((long) Verdicts.left(pair))),
              requireNonNull(rights.get((long) Verdicts.right(pair)))),
          Answer.YES);
    }
  }

  /** The numbers of two rows that have a pair's texts. */
  private long numbers(long pair) {
    return Verdicts.pair(
        space.left().codebook.number(Verdicts.left(pair)),
        space.right().codebook.number(Verdicts.right(pair)));
  }

  private Sweep sweepOf(Covered.Piece piece) {
    return new Sweep(context, asker, piece.space(), verdicts);
  }
}
