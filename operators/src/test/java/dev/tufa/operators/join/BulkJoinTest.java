package dev.tufa.operators.join;

import static dev.tufa.operators.join.PairBench.SAME;
import static dev.tufa.operators.join.PairBench.texts;
import static dev.tufa.operators.join.PairBench.word;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.question.Answer;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.Pairing;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.bulk.Page;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** All that holds of a join in memory, with its sides in pages and searched a window at a time. */
@Tag("slow")
class BulkJoinTest extends SemanticJoinTest {
  @Override
  JoinInput laidOut(JoinInput.InBlocks input) {
    int rows = input.left().rows().size() + input.right().rows().size();
    return Space.of(input).size() == 0
        ? input
        : PairBench.inBulk(input, Math.max(750, 2 * rows), Math.max(70, rows / 10));
  }

  @Override
  int windows() {
    return 2;
  }

  @Test
  void aFewRowsWithVeryManyMatchesGetThemAllForLittleMore() {
    List<String> few = texts(60, i -> word(i) + " kind");
    List<String> many = texts(3_000, i -> word(i % 60) + " " + word(1_000 + i));
    assertThat(join(few, many, "mode=fast")).hasSize(3_000);
    assertThat(bench.report().judgments()).isLessThan(4 * 3_000);
  }

  @Test
  void aFewRowsAreLookedUpInManyForLittle() {
    List<String> few = texts(100, i -> word(50 * i) + " ltd");
    List<String> many = texts(5_000, i -> word(i) + " limited");
    assertThat(join(many, few, "mode=fast")).hasSize(100);
    assertThat(bench.report().judgments()).isLessThan(400);
  }

  @Test
  void theDriverKeepsOnlyTheTextsOfPairsThatItRemembers() {
    List<String> texts = texts(2_000, PairBench::word);
    BulkSpace space = withItself(texts);
    var pairs = new AtomicLong();
    space.forEachPiece(
        piece -> {
          if (pairs.getAndAdd(piece.space().size()) == 0) {
            space.verdicts().keep(piece.space().pair(0, 1), Answer.YES);
          }
        });
    assertThat(pairs).hasValue(2_000L * 2_000);
    assertThat(space.left().codebook.texts()).hasSize(201);
    assertThat(space.right().codebook.texts()).hasSize(201);
    assertThat(space.verdicts().pairings())
        .containsExactly(new Pairing(word(0), word(1), Answer.YES));
  }

  @Test
  void manyDenialsAreLeftToTheStoreWithTheirTexts() {
    List<String> texts = texts(600, PairBench::word);
    BulkSpace space = withItself(texts);
    List<Page.Row> rows = space.left().between(0, texts.size());
    Verdicts verdicts = space.verdicts();
    verdicts.keep(space.pair(rows.get(7), rows.get(9)), Answer.YES);
    for (Page.Row row : rows) {
      rows.forEach(other -> verdicts.keep(space.pair(row, other), Answer.NO));
    }

    verdicts.thin();
    space.release();

    assertThat(verdicts.denials()).isEmpty();
    assertThat(space.left().codebook.texts()).containsOnly("", word(7));
    assertThat(verdicts.pairings()).containsExactly(new Pairing(word(7), word(9), Answer.YES));
  }

  private BulkSpace withItself(List<String> texts) {
    StatementContext context = bench.statement();
    JoinInput.InBlocks sides = PairBench.sides(texts, texts, JoinInput.Kept.NEITHER);
    return BulkSpace.of(context, new Asker(context), SAME, PairBench.inBulk(sides, 1_000, 500));
  }
}
