package dev.tufa.operators.joinrewrite;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.bulk.Page;
import dev.tufa.operators.join.BulkSide;
import dev.tufa.operators.join.BulkSpace;
import dev.tufa.operators.join.Covered;
import dev.tufa.operators.join.Sweep;
import dev.tufa.operators.join.Taught;
import dev.tufa.operators.join.Verdicts;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** An inquiry into a large side, whose texts were classified into the other. */
final class BulkInquiry implements Inquiry {
  /** The workers draw so many pairs at a time. */
  private static final int DRAWN_AT_ONCE = 500;

  private final StatementContext context;
  private final Asker asker;
  private final BulkSpace space;
  private final Verdicts verdicts;
  private final BulkGuesses guesses;
  private final List<Page.Row> labels;
  private final List<Page.Row> failed;
  private final boolean coversLabels;
  private final MetGuesses met;
  private final Set<String> swept = new HashSet<>();

  /**
   * The space has the labels on its right.
   *
   * @param failed the texts for which there is no guess
   * @param coversLabels whether the labels are the audited side
   */
  BulkInquiry(
      StatementContext context,
      Asker asker,
      BulkSpace space,
      BulkGuesses guesses,
      List<Page.Row> failed,
      boolean coversLabels) {
    this.context = context;
    this.asker = asker;
    this.space = space;
    this.verdicts = space.verdicts();
    this.guesses = guesses;
    this.labels = guesses.labels;
    this.failed = failed;
    this.coversLabels = coversLabels;
    this.met = new MetGuesses(space, guesses);
  }

  @Override
  public Fingerprint fingerprint() {
    return guesses.fingerprint();
  }

  @Override
  public int rows() {
    return coversLabels ? labels.size() : space.left().size();
  }

  @Override
  public double weight(boolean accepted) {
    double[] partners = partnerWeights(accepted);
    return keys().mapToDouble(key -> guesses.weight(key) * partners[key]).sum();
  }

  @Override
  public double matchedShare() {
    return coversLabels
        ? labelWeights(key -> guesses.count(key) > 0).total() / labelWeights(key -> true).total()
        : 1 - guesses.weight(guesses.none()) / keys().mapToDouble(guesses::weight).sum();
  }

  @Override
  public LongSupplier pairs(boolean accepted, SplittableRandom random) {
    Deque<BulkGuesses.Guess> drawn = new ArrayDeque<>();
    return () -> {
      if (drawn.isEmpty()) {
        drawn.addAll(guesses.draw(DRAWN_AT_ONCE, partnerWeights(accepted), random.nextLong()));
      }
      BulkGuesses.Guess text = drawn.remove();
      return met.pair(
          text, accepted ? text.key() : labelWeights(key -> key != text.key()).draw(random));
    };
  }

  @Override
  public List<long[]> judgeRows(int count, SplittableRandom random) {
    if (coversLabels) {
      Urn urn = labelWeights(key -> true);
      int[] keys = IntStream.generate(() -> urn.draw(random)).limit(count).toArray();
      askLabels(Arrays.stream(keys));
      return Arrays.stream(keys).mapToObj(met::matchesOfLabel).toList();
    }
    List<BulkGuesses.Guess> texts =
        guesses.draw(count, keys().mapToDouble(key -> 1).toArray(), random.nextLong());
    askTexts(texts);
    return texts.stream().map(met::matchesOfText).toList();
  }

  @Override
  public boolean accepts(long pair) {
    return met.accepts(pair);
  }

  @Override
  public long pairsWithoutGuess() {
    return (long) failed.size() * labels.size();
  }

  @Override
  public void askWhereNoGuess() {
    askTexts(failed.stream().map(row -> new BulkGuesses.Guess(row, guesses.none())).toList());
  }

  @Override
  public long pairsOfUnmatched() {
    return coversLabels
        ? unmatchedLabels().count() * space.left().size()
        : (guesses.count(guesses.none()) + met.refuted().size()) * labels.size();
  }

  @Override
  public void askUnmatched() {
    if (coversLabels) {
      askLabels(unmatchedLabels());
      return;
    }
    askTexts(met.refuted());
    int window = space.left().window();
    List<BulkGuesses.Guess> texts = guesses.unlabelled(-1, window);
    while (!texts.isEmpty()) {
      askTexts(texts);
      texts = guesses.unlabelled(texts.get(texts.size() - 1).row().number(), window);
    }
  }

  @Override
  public void heed(Map<Fingerprint, Answer> answers) {
    if (!answers.isEmpty()) {
      // Among very many pairs, only the accepted ones are looked for.
      for (BulkGuesses.Known known :
          guesses.among(answers, space.mirrored(), space.pairs() <= Taught.MOST_PAIRS)) {
        verdicts.keep(met.pair(known.text(), known.key()), known.answer());
      }
    }
  }

  Links links() {
    return met.links();
  }

  private void askTexts(List<BulkGuesses.Guess> texts) {
    List<BulkGuesses.Guess> fresh =
        texts.stream().filter(text -> swept.add(BulkSide.text(text.row()))).toList();
    if (!fresh.isEmpty()) {
      ask(space.piece(Lists.transform(fresh, BulkGuesses.Guess::row), labels));
      // A long sweep's NOs are not all remembered, but those that refute a guess must be.
      fresh.stream()
          .filter(text -> text.key() != guesses.none())
          .forEach(text -> verdicts.keep(met.pair(text, text.key()), Answer.NO));
    }
  }

  private void askLabels(IntStream keys) {
    List<Page.Row> rows = keys.distinct().sorted().mapToObj(labels::get).toList();
    if (!rows.isEmpty()) {
      space.mirror().forEachPiece(rows, this::ask);
    }
  }

  private void ask(Covered.Piece piece) {
    new Sweep(context, asker, piece.space(), verdicts).ask(piece.rows(), ERRAND);
  }

  private IntStream unmatchedLabels() {
    Multiset<Integer> refuted =
        HashMultiset.create(Lists.transform(met.refuted(), BulkGuesses.Guess::key));
    return IntStream.range(0, labels.size())
        .filter(key -> refuted.count(key) == guesses.count(key));
  }

  /** By key, the weight of the labels that a text accepts, or of those that it rejects. */
  private double[] partnerWeights(boolean accepted) {
    return keys()
        .mapToDouble(key -> labelWeights(other -> (other == key) == accepted).total())
        .toArray();
  }

  private Urn labelWeights(IntPredicate wanted) {
    return new Urn(labels.size(), key -> wanted.test(key) ? (double) labels.get(key).weight() : 0);
  }

  private IntStream keys() {
    return IntStream.rangeClosed(0, guesses.none());
  }
}
