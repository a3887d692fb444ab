package dev.tufa.operators.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.Bench;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.bulk.LocalBulk;
import dev.tufa.operators.cascade.Oracle;
import java.io.DataInput;
import java.io.DataOutput;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The promise where it is hardest, with most rows unfetched: every guess is sure, and they are
 * wrong on just over the allowed share of the weight, all of it in a few heavy rows or in many
 * light ones. A biased draw or a sum that left rows out would break it in most runs.
 */
@Tag("slow")
class BulkValidityTest {
  private static final int RUNS = 10;
  private static final int ROWS = 30_000;
  private static final double ACCURACY = 0.8;
  private static final double RISK = 0.1;

  @ParameterizedTest
  @ValueSource(longs = {1, 4})
  void aFalsePromiseIsProvedNoMoreOftenThanTheRiskAllows(long weightOfWrong) {
    double share = 1.01 - ACCURACY;
    int wrong = (int) (ROWS * share / (share + weightOfWrong * (1 - share)));
    long[] weights = new long[ROWS];
    // The wrong rows come last, where no tie among doubts reaches them.
    Arrays.setAll(weights, row -> row >= ROWS - wrong ? weightOfWrong : 1);
    List<String> texts =
        IntStream.range(0, ROWS).mapToObj(row -> (row >= ROWS - wrong ? "y" : "n") + row).toList();
    BulkRows rows =
        LocalBulk.of(
            new DistinctRows(
                List.of(texts), new int[][] {IntStream.range(0, ROWS).toArray()}, weights),
            4_096);

    int broken = 0;
    for (int seed = 0; seed < RUNS; seed++) {
      try (var bench = new Bench()) {
        StatementContext context = bench.context("seed=" + seed, "confidence=" + (1 - RISK));
        var topic = new AlwaysNo();
        SortedMap<Long, String> answers =
            LocalBulk.values(
                BulkCascade.run(context, new Asker(context), topic, rows, 1).orElseThrow().pages());
        long missed =
            answers.tailMap((long) ROWS - wrong).values().stream().filter("false"::equals).count();
        broken += missed * weightOfWrong > (1 - ACCURACY) * Arrays.stream(weights).sum() ? 1 : 0;
      }
    }

    assertThat(broken).isLessThanOrEqualTo((int) (RISK * RUNS));
  }

  private record Sure() implements Router {
    @Override
    public List<Guess> route(DistinctRows rows, Embedder embedder) {
      return Collections.nCopies(rows.size(), new Guess(0, 1, 0.99999f));
    }

    @Override
    public void write(DataOutput out) {}
  }

  /** The LLM says YES to the texts that start with y, and the router learns nothing from that. */
  private static final class AlwaysNo implements Topic {
    private final Set<String> asked = new HashSet<>();

    @Override
    public List<String> name() {
      return List.of("always no");
    }

    @Override
    public Set<Question> questions() {
      return Set.of();
    }

    @Override
    public List<Claim> claims() {
      return Claim.ofAccuracy(ACCURACY);
    }

    @Override
    public List<Leaning> leanings() {
      return List.of(Leaning.NONE);
    }

    @Override
    public int labels() {
      return 2;
    }

    @Override
    public Answer answer(int label) {
      return Answer.of(label == 1);
    }

    @Override
    public boolean pays(int rows, double risk) {
      return true;
    }

    @Override
    public Given given(Bindings bindings) {
      return (rows, row) -> Optional.empty();
    }

    @Override
    public void rehearse(
        StatementContext context, DistinctRows sample, double risk, Fingerprint key) {}

    @Override
    public Router read(DataInput in) {
      return new Sure();
    }

    @Override
    public void promise(Ledger ledger) {}

    @Override
    public Panel open(StatementContext context, DistinctRows rows) {
      return new Sheet(rows, asked);
    }
  }

  private record Sheet(DistinctRows rows, Set<String> asked) implements Topic.Panel, Oracle {
    @Override
    public Oracle oracle(Supplier<Errand> errand) {
      return this;
    }

    @Override
    public Answer answer(int row) {
      return Answer.of(rows.text(0, row).startsWith("y"));
    }

    @Override
    public Usage estimate(int[] chosen) {
      return Usage.NONE;
    }

    @Override
    public Router fit() {
      return new Sure();
    }

    @Override
    public void warnOfFailures() {}

    @Override
    public long[] weights() {
      return IntStream.range(0, rows.size()).mapToLong(rows::weight).toArray();
    }

    @Override
    public int[] answers() {
      return IntStream.range(0, rows.size())
          .map(
              row ->
                  !asked.contains(rows.text(0, row))
                      ? Ledger.UNKNOWN
                      : answer(row).equals(Answer.YES) ? 1 : 0)
          .toArray();
    }

    @Override
    public void ask(int[] chosen, long later) {
      Arrays.stream(chosen).forEach(row -> asked.add(rows.text(0, row)));
    }
  }
}
