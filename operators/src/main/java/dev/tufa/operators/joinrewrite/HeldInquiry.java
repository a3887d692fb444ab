package dev.tufa.operators.joinrewrite;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.join.Space;
import dev.tufa.operators.join.Sweep;
import dev.tufa.operators.join.Taught;
import dev.tufa.operators.join.Verdicts;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** An inquiry into a space that is in memory. */
final class HeldInquiry implements Inquiry {
  final Guesses guesses;
  private final Verdicts verdicts;
  private final StatementContext context;
  private final Asker asker;
  private final Space space;
  private final BitSet swept = new BitSet();

  HeldInquiry(StatementContext context, Asker asker, Guesses guesses, Verdicts verdicts) {
    this.context = context;
    this.asker = asker;
    this.guesses = guesses;
    this.verdicts = verdicts;
    this.space = guesses.space;
  }

  @Override
  public Fingerprint fingerprint() {
    return guesses.keys.fingerprint();
  }

  @Override
  public int rows() {
    return space.left.size();
  }

  @Override
  public double weight(boolean accepted) {
    return guesses.weight(accepted);
  }

  @Override
  public double matchedShare() {
    return guesses.matchedShare();
  }

  @Override
  public LongSupplier pairs(boolean accepted, SplittableRandom random) {
    return () -> guesses.drawPair(accepted, random);
  }

  @Override
  public List<long[]> judgeRows(int count, SplittableRandom random) {
    int[] rows = IntStream.generate(() -> guesses.drawRow(random)).limit(count).toArray();
    askRows(rows);
    return Arrays.stream(rows).mapToObj(row -> verdicts.matches(space, row)).toList();
  }

  @Override
  public boolean accepts(long pair) {
    return guesses.keys.accepts(pair);
  }

  @Override
  public long pairsOfUnmatched() {
    return space.pairsOf(unmatchedByGuess());
  }

  @Override
  public void askUnmatched() {
    askRows(unmatchedByGuess());
  }

  /** Judges left rows against all that they may match. */
  private void askRows(int[] rows) {
    int[] fresh = Arrays.stream(rows).filter(row -> !swept.get(row)).sorted().distinct().toArray();
    new Sweep(context, asker, space, verdicts).ask(fresh, ERRAND);
    for (int row : fresh) {
      swept.set(row);
      // A long sweep's NOs are not all remembered, but those that refute a guess must be.
      Arrays.stream(guesses.accepted(row))
          .forEach(other -> verdicts.keep(space.pair(row, other), Answer.NO));
    }
  }

  @Override
  public long pairsWithoutGuess() {
    return space.pairsOf(withoutGuess(space))
        + space.mirror().pairsOf(withoutGuess(space.mirror()));
  }

  @Override
  public void askWhereNoGuess() {
    askRows(withoutGuess(space));
    new Sweep(context, asker, space.mirror(), verdicts).ask(withoutGuess(space.mirror()), ERRAND);
  }

  /** The left rows that would now be left without a partner, though not all were asked about. */
  private int[] unmatchedByGuess() {
    BitSet refuted = new BitSet();
    Arrays.stream(verdicts.denials())
        .filter(guesses.keys::accepts)
        .forEach(pair -> refuted.set(space.leftCode(pair)));
    return Arrays.stream(space.left.rows())
        .filter(row -> !swept.get(row))
        .filter(
            row ->
                !guesses.acceptsAny(row)
                    || (refuted.get(space.left.code(row))
                        && Arrays.stream(guesses.accepted(row))
                            .allMatch(other -> isDenied(space.pair(row, other)))))
        .toArray();
  }

  @Override
  public void heed(Map<Fingerprint, Answer> answers) {
    // Among very many pairs, only the accepted ones can be looked for.
    IntFunction<int[]> partners =
        space.size() <= Taught.MOST_PAIRS ? space.left::partners : guesses::accepted;
    if (Math.min((double) space.size(), outlook(space.size()).matches()) <= Taught.MOST_PAIRS) {
      Taught.among(context, answers, space, partners).forEach(verdicts::keep);
    }
  }

  private boolean isDenied(long pair) {
    return verdicts.known(pair) && !verdicts.confirmed(pair);
  }

  private int[] withoutGuess(Space view) {
    return Arrays.stream(view.left.rows())
        .filter(row -> guesses.keys.ofLeft(view, row) == Keys.FAILED)
        .toArray();
  }
}
