package dev.tufa.operators.join;

import static dev.tufa.operators.join.PairBench.SAME;
import static dev.tufa.operators.join.PairBench.firstWord;
import static dev.tufa.operators.join.PairBench.side;
import static dev.tufa.operators.join.PairBench.sides;
import static dev.tufa.operators.join.PairBench.texts;
import static dev.tufa.operators.join.PairBench.word;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.JoinInput.Kept;
import dev.tufa.operators.Pairing;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the join's promise where it is hardest: the neighbours miss just too many rows. */
@Tag("slow")
class JoinValidityTest {
  private static final int RUNS = 300;
  private static final double RECALL = 0.8;
  private static final double RISK = 0.1;
  private static final int TEXTS = 80;

  private final PairBench bench = new PairBench();

  @AfterEach
  void close() {
    bench.close();
  }

  /** The missed texts are repeated so often. All runs share a store, which must not spoil draws. */
  @ParameterizedTest
  @CsvSource({"1, 15", "5, 4"})
  void theAuditSeldomAcceptsASearchThatFellJustShort(int repeats, int missed) {
    // Texts from 70 have no match. A missed text has two or, if it is odd, just the missed one.
    List<String> left = texts(TEXTS, i -> "" + i);
    List<String> right = List.of("near", "far", "neither");
    bench.rule =
        (one, other) -> {
          int text = Integer.parseInt(one);
          boolean near = text < 70 && (text >= missed || text % 2 == 0);
          return Answer.of(other.equals("near") ? near : other.equals("far") && text < missed);
        };
    List<String> rows = new ArrayList<>(left);
    IntStream.range(1, repeats).forEach(copy -> rows.addAll(left.subList(0, missed)));
    Space space = Space.ofBlocks(side(rows).rows(), side(right).rows());
    int broken = 0;
    int exhausted = 0;
    for (int seed = 0; seed < RUNS; seed++) {
      StatementContext context = bench.statement("recall=" + RECALL);
      var asker = new Asker(context);
      var verdicts = new Verdicts(context, asker, SAME, left, right);
      verdicts.ask(
          IntStream.range(0, TEXTS).mapToLong(text -> Verdicts.pair(text, 0)), Errand.PLAIN);
      assertThat(recall(rows, right, verdicts.pairings()))
          .as("without the audit")
          .isBetween(RECALL - 0.04, RECALL - 1e-9);
      exhausted +=
          new RowAudit(context, asker, space, verdicts, RISK).run(Fingerprint.of("" + seed))
              ? 1
              : 0;
      broken += recall(rows, right, verdicts.pairings()) < RECALL ? 1 : 0;
    }
    assertThat(broken).isLessThanOrEqualTo((int) (RISK * RUNS));
    assertThat(exhausted).isLessThan(RUNS / 10);
  }

  @Test
  void aJoinWhoseNeighboursMissTooMuchIsMendedByItsAudit() {
    // Three rows in ten have a second match, which looks nothing like them.
    List<String> left = texts(100, i -> word(i) + " ltd");
    List<String> right = texts(200, i -> word(i) + " limited");
    Map<String, String> aliases = new HashMap<>();
    IntStream.range(0, 30).forEach(i -> aliases.put(word(100 + i), word(i)));
    bench.rule =
        (one, other) ->
            Answer.of(
                firstWord(one).equals(aliases.getOrDefault(firstWord(other), firstWord(other))));
    assertThat(recall(left, right, join(left, right, "mode=fast"))).isLessThan(RECALL);
    for (int seed = 0; seed < 5; seed++) {
      assertThat(recall(left, right, join(left, right, "seed=" + seed)))
          .isGreaterThanOrEqualTo(RECALL);
    }
  }

  private List<Pairing> join(List<String> left, List<String> right, String setting) {
    StatementContext context = bench.statement("recall=" + RECALL, setting);
    return new SemanticJoin(context, new Asker(context))
        .join(SAME, sides(left, right, Kept.NEITHER), 1);
  }

  /** Of the left rows with a match, the share that got all of theirs. */
  private double recall(List<String> rows, List<String> right, List<Pairing> pairings) {
    Set<Pairing> returned = Set.copyOf(pairings);
    return rows.stream()
        .map(
            row ->
                right.stream()
                    .filter(other -> bench.rule.apply(row, other).equals(Answer.YES))
                    .map(other -> new Pairing(row, other, Answer.YES))
                    .toList())
        .filter(matches -> !matches.isEmpty())
        .mapToInt(matches -> returned.containsAll(matches) ? 1 : 0)
        .average()
        .orElseThrow();
  }
}
