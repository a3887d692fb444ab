package dev.tufa.operators.joinrewrite;

import static dev.tufa.operators.join.PairBench.SAME;
import static dev.tufa.operators.join.PairBench.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.cost.JoinCosts;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.bulk.Page;
import dev.tufa.operators.join.BulkSpace;
import dev.tufa.operators.join.PairBench;
import dev.tufa.operators.join.Space;
import dev.tufa.operators.join.Verdicts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tests the promise of a rewritten join where it is hardest: its guesses are just too often wrong.
 */
@Tag("slow")
class RewriteValidityTest {
  private static final int RUNS = 100;
  private static final int TEXTS = 60;
  private static final double RISK = 0.1;

  private static final List<String> NUMBERS = texts(TEXTS, Integer::toString);

  private final PairBench bench = new PairBench();

  @AfterEach
  void close() {
    bench.close();
  }

  /**
   * The keys are the numbers modulo 2, so 1,800 pairs are returned. Recall and precision are 0.8.
   */
  static Stream<Arguments> justShort() {
    return Stream.of(
        Arguments.of(
            "390 false pairs", true, truth((left, right) -> left >= 13 && left % 2 == right % 2)),
        Arguments.of(
            "480 missed pairs, all in 16 rows",
            true,
            truth((left, right) -> left < 16 || left % 2 == right % 2)),
        Arguments.of(
            "240 false and 420 missed pairs",
            true,
            truth((left, right) -> left >= 8 && (left < 22 || left % 2 == right % 2))),
        Arguments.of(
            "13 rows that each lack a match",
            false,
            truth((left, right) -> left % 2 == right % 2 || (left < 13 && right == left + 1))));
  }

  /** All runs share a store, which must not spoil the draws. */
  @ParameterizedTest(name = "{0}")
  @MethodSource("justShort")
  void guessesThatFallJustShortAreSeldomProved(
      String name, boolean byPairs, BiFunction<String, String, Answer> rule) {
    bench.rule = rule;
    assertThat(proofs(NUMBERS, byPairs, RUNS)).isLessThanOrEqualTo((long) (RISK * RUNS));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void guessesThatAreGoodEnoughAreProved(boolean byPairs) {
    bench.rule = truth((left, right) -> left % 2 == (left < 2 ? 1 - right % 2 : right % 2));
    assertThat(proofs(NUMBERS, byPairs, 20)).isEqualTo(20);
  }

  @Test
  void aWrongTextCountsForEachOfItsRows() {
    bench.rule = truth((left, right) -> left > 0 && left % 2 == right % 2);
    List<String> rows =
        Stream.concat(NUMBERS.stream(), Collections.nCopies(15, "0").stream()).toList();
    assertThat(proofs(rows, true, RUNS)).isLessThanOrEqualTo((long) (RISK * RUNS));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void drawsMeetEveryPairOfTheirKindAndNoOther(boolean same) {
    int[] before = {0, 1, 2, Keys.NONE, Keys.FAILED, 7};
    int[] after = {2, Keys.NONE, 0, 0, Keys.FAILED, 1};
    var keys = new Keys(before, after, same);
    List<String> six = NUMBERS.subList(0, 6);
    Space space = Space.of(PairBench.sides(six, six, JoinInput.Kept.NEITHER));
    var random = new SplittableRandom(1);
    for (Space view : List.of(space, space.mirror())) {
      var guesses = new Guesses(view, keys);
      for (boolean accepted : List.of(true, false)) {
        long[] expected =
            IntStream.range(0, 36)
                .mapToLong(i -> Verdicts.pair(i / 6, i % 6))
                .filter(pair -> keys.accepts(pair) == accepted)
                .toArray();
        assertThat(guesses.weight(accepted)).isEqualTo(expected.length);
        assertThat(
                LongStream.generate(() -> guesses.drawPair(accepted, random))
                    .limit(1_000)
                    .distinct()
                    .sorted()
                    .toArray())
            .isEqualTo(expected);
      }
    }
  }

  /** Each text is guessed to have its parity as its label. Recall and precision are 0.8. */
  @ParameterizedTest
  @CsvSource({"true, 13, 0, 10", "false, 13, 0, 10", "true, 2, 100, 100", "false, 2, 100, 100"})
  void labelsThatWorkersHoldAreProvedOnlyIfGoodEnough(
      boolean byPairs, int wrong, int least, int most) {
    bench.rule = truth((left, right) -> (left < wrong ? left + 1 : left) % 2 == right);
    JoinInput.InBulk input =
        PairBench.inBulk(
            PairBench.sides(NUMBERS, List.of("0", "1"), JoinInput.Kept.NEITHER), 0, 25);
    BulkRows labelled =
        PairBench.scattered(PairBench.table(List.of(NUMBERS, texts(TEXTS, i -> "" + i % 2))), 25);
    int proofs = 0;
    for (int seed = 0; seed < RUNS; seed++) {
      StatementContext context = bench.statement("recall=0.8", "precision=0.8");
      var asker = new Asker(context);
      BulkSpace space = BulkSpace.of(context, asker, SAME, input);
      List<Page.Row> labels = new ArrayList<>();
      space.right().forEachWindow(labels::addAll);
      var inquiry =
          new BulkInquiry(
              context, asker, space, new BulkGuesses(labelled, labels), List.of(), false);
      var costs = new JoinCosts(context.settings(), TEXTS, 2, input.pairs(), 0.5, 1, RISK);
      var audit =
          new GuessAudit(inquiry, space.verdicts(), costs, byPairs, Fingerprint.of("" + seed));
      proofs += audit.prove(RISK, 1_500) ? 1 : 0;
    }
    assertThat(proofs).isBetween(least, most);
  }

  @Test
  void drawsFollowTheWeightsHoweverTheRowsAreCutIntoPages() {
    List<String> rows = List.of("0", "1", "2", "3", "4");
    DistinctRows table = PairBench.table(List.of(rows, rows));
    Draws.Weight weight = (page, row) -> (double) page.number(row);
    List<Page.Row> draws = Draws.of(PairBench.scattered(table, 2), 10_000, weight, 1);
    assertThat(draws).isEqualTo(Draws.of(PairBench.scattered(table, 3), 10_000, weight, 1));
    Multiset<Long> counts = HashMultiset.create(Lists.transform(draws, Page.Row::number));
    for (long number = 0; number < rows.size(); number++) {
      assertThat(counts.count(number) / 1_000.0).isCloseTo((double) number, within(0.15));
    }
  }

  /** Each audit may take as many tokens as 1,500 pairs would. */
  private long proofs(List<String> left, boolean byPairs, int runs) {
    Space space = Space.of(PairBench.sides(left, NUMBERS, JoinInput.Kept.NEITHER));
    int[] parities = IntStream.range(0, TEXTS).map(number -> number % 2).toArray();
    var guesses = new Guesses(space, new Keys(parities, parities, true));
    return IntStream.range(0, runs)
        .filter(
            seed -> {
              StatementContext context = bench.statement("recall=0.8", "precision=0.8");
              var asker = new Asker(context);
              var verdicts = new Verdicts(context, asker, SAME, NUMBERS, NUMBERS);
              var inquiry = new HeldInquiry(context, asker, guesses, verdicts);
              var costs =
                  new JoinCosts(
                      context.settings(), TEXTS, TEXTS, space.size(), 1.0 / TEXTS, 1, RISK);
              return new GuessAudit(inquiry, verdicts, costs, byPairs, Fingerprint.of("" + seed))
                  .prove(RISK, 1_500);
            })
        .count();
  }

  private static BiFunction<String, String, Answer> truth(BiPredicate<Integer, Integer> holds) {
    return (left, right) -> Answer.of(holds.test(Integer.parseInt(left), Integer.parseInt(right)));
  }
}
