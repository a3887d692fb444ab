package dev.tufa.operators.join;

import static dev.tufa.operators.join.PairBench.SAME;
import static dev.tufa.operators.join.PairBench.sides;
import static dev.tufa.operators.join.PairBench.texts;
import static dev.tufa.operators.join.PairBench.word;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.operators.JoinInput.Kept;
import dev.tufa.operators.Pairing;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A join large enough for cells, a head start and shortlists. */
@Tag("slow")
class LargeJoinTest {
  private static final List<String> LEFT = texts(9_000, i -> word(i) + " ltd");
  private static final List<String> RIGHT = texts(9_000, i -> word(i + 2_000) + " limited");

  @Test
  void aStoppedSearchRetracesItsStepsAndAsksLittleMoreThanTheMatches() {
    try (var whole = new PairBench();
        var stopped = new PairBench()) {
      List<Pairing> pairs = join(whole, "none");
      assertThat(pairs).hasSizeBetween(6_950, 7_000);
      assertThat(whole.report().judgments()).isLessThan(11_000);

      assertThatThrownBy(() -> join(stopped, Long.toString(whole.report().usage().total() / 2)))
          .hasMessageContaining("budget");
      long before = stopped.report().judgments();
      assertThat(before).isPositive();
      assertThat(join(stopped, "none")).isEqualTo(pairs);
      assertThat(before + stopped.report().judgments()).isEqualTo(whole.report().judgments());
    }
  }

  private static List<Pairing> join(PairBench bench, String budget) {
    StatementContext context = bench.statement("mode=fast", "budget=" + budget);
    return new SemanticJoin(context, new Asker(context))
        .join(SAME, sides(LEFT, RIGHT, Kept.NEITHER), 1);
  }
}
