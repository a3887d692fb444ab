package dev.tufa.operators.join;

import static dev.tufa.operators.join.PairBench.SAME;
import static dev.tufa.operators.join.PairBench.firstWord;
import static dev.tufa.operators.join.PairBench.sides;
import static dev.tufa.operators.join.PairBench.texts;
import static dev.tufa.operators.join.PairBench.word;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.JoinInput.Kept;
import dev.tufa.operators.Pairing;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.bulk.Page;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
  @CsvSource({"1, 15, false", "5, 4, false", "1, 15, true", "5, 4, true"})
  void theAuditSeldomAcceptsASearchThatFellJustShort(int repeats, int missed, boolean inBulk) {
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
    JoinInput.InBlocks input = sides(rows, right, Kept.NEITHER);
    int broken = 0;
    int exhausted = 0;
    for (int seed = 0; seed < RUNS; seed++) {
      StatementContext context = bench.statement("recall=" + RECALL);
      var asker = new Asker(context);
      Searched searched = inBulk ? inBulk(context, asker, input) : held(context, asker, input);
      Verdicts verdicts = searched.verdicts();
      assertThat(recall(rows, right, verdicts.pairings()))
          .as("without the audit")
          .isBetween(RECALL - 0.04, RECALL - 1e-9);
      exhausted +=
          new RowAudit(context, asker, searched.covered(), verdicts, RISK)
                  .run(Fingerprint.of("" + seed))
              ? 1
              : 0;
      broken += recall(rows, right, verdicts.pairings()) < RECALL ? 1 : 0;
    }
    assertThat(broken).isLessThanOrEqualTo((int) (RISK * RUNS));
    assertThat(exhausted).isLessThan(RUNS / 10);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aJoinWhoseNeighboursMissTooMuchIsMendedByItsAudit(boolean inBulk) {
    // Three rows in ten have a second match, which looks nothing like them.
    List<String> left = texts(100, i -> word(i) + " ltd");
    List<String> right = texts(200, i -> word(i) + " limited");
    Map<String, String> aliases = new HashMap<>();
    IntStream.range(0, 30).forEach(i -> aliases.put(word(100 + i), word(i)));
    bench.rule =
        (one, other) ->
            Answer.of(
                firstWord(one).equals(aliases.getOrDefault(firstWord(other), firstWord(other))));
    assertThat(recall(left, right, join(left, right, inBulk, "mode=fast"))).isLessThan(RECALL);
    for (int seed = 0; seed < 5; seed++) {
      assertThat(recall(left, right, join(left, right, inBulk, "seed=" + seed)))
          .isGreaterThanOrEqualTo(RECALL);
    }
  }

  /** Every left row has been asked about the first right one. */
  private record Searched(Covered covered, Verdicts verdicts) {}

  private static Searched held(StatementContext context, Asker asker, JoinInput.InBlocks input) {
    Space space = Space.of(input);
    var verdicts = new Verdicts(context, asker, SAME, space.left.texts(), space.right.texts());
    verdicts.ask(IntStream.range(0, TEXTS).mapToLong(text -> Verdicts.pair(text, 0)), Errand.PLAIN);
    return new Searched(new HeldCovered(space, verdicts), verdicts);
  }

  private static Searched inBulk(StatementContext context, Asker asker, JoinInput.InBlocks input) {
    BulkSpace space = BulkSpace.of(context, asker, SAME, PairBench.inBulk(input, 0, 25));
    Page.Row near = space.right().between(0, 1).get(0);
    List<Page.Row> rows = space.left().between(0, TEXTS);
    space.verdicts().ask(rows.stream().mapToLong(row -> space.pair(row, near)), Errand.PLAIN);
    Map<Integer, Long> matched =
        rows.stream()
            .filter(row -> space.verdicts().confirmed(space.pair(row, near)))
            .collect(Collectors.toMap(row -> (int) row.number(), Page.Row::weight));
    return new Searched(new BulkCovered(space, matched), space.verdicts());
  }

  private List<Pairing> join(
      List<String> left, List<String> right, boolean inBulk, String setting) {
    JoinInput.InBlocks input = sides(left, right, Kept.NEITHER);
    StatementContext context = bench.statement("recall=" + RECALL, setting);
    return new SemanticJoin(context, new Asker(context))
        .join(SAME, inBulk ? PairBench.inBulk(input, 0, 60) : input, 1);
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
