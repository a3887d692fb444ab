package dev.tufa.operators.join;

import com.google.common.primitives.ImmutableIntArray;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Question;
import dev.tufa.cost.JoinCosts;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.bulk.Page;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The pairs between two sides that stay with the workers. The driver meets them in pieces, each of
 * which is an ordinary {@link Space}.
 *
 * @param mirrored whether the left side holds the texts after MATCHES
 */
public record BulkSpace(
    BulkSide left, BulkSide right, long pairs, boolean mirrored, Verdicts verdicts) {
  public static BulkSpace of(
      StatementContext context, Asker asker, Question.Match question, JoinInput.InBulk input) {
    var left = new BulkSide(input.left(), input.mostHeld());
    var right = new BulkSide(input.right(), input.mostHeld());
    long texts = (long) left.size() + right.size();
    var verdicts =
        new Verdicts(
            context, asker, question, left.codebook.texts(), right.codebook.texts(), texts);
    return new BulkSpace(left, right, input.pairs(), false, verdicts);
  }

  public BulkSpace mirror() {
    return new BulkSpace(/* left= */ right, /* right= */ left, pairs, !mirrored, verdicts);
  }

  Extent extent() {
    return new Extent(left.size(), right.size(), pairs);
  }

  public Fingerprint fingerprint() {
    return Fingerprint.of("in bulk", Boolean.toString(mirrored))
        .then(left.rows().fingerprint())
        .then(right.rows().fingerprint());
  }

  /** The pair of two texts, by their positions in the codebooks. */
  long pair(int leftCode, int rightCode) {
    return mirrored ? Verdicts.pair(rightCode, leftCode) : Verdicts.pair(leftCode, rightCode);
  }

  public long pair(Page.Row leftRow, Page.Row rightRow) {
    return pair(left.codebook.code(leftRow), right.codebook.code(rightRow));
  }

  public String leftText(long pair) {
    return left.codebook.texts().get(mirrored ? Verdicts.right(pair) : Verdicts.left(pair));
  }

  public String rightText(long pair) {
    return mirror().leftText(pair);
  }

  /** Call it first, while the codebooks hold nothing else. */
  public JoinCosts costs(StatementContext context, Asker asker, double risk) {
    return Pricing.of(context, asker, first().space(), extent(), verdicts, risk);
  }

  /** Pieces that hold all the pairs. Each is good until the next comes. */
  void forEachPiece(Consumer<Covered.Piece> action) {
    left.forEachWindow(rows -> forEachPiece(rows, action));
  }

  /** The same for the pairs of some left rows. */
  public void forEachPiece(List<Page.Row> rows, Consumer<Covered.Piece> action) {
    Set<String> blocks = BulkSide.blocks(rows);
    List<Page.Row> partners = right.inBlocks(blocks, -1);
    while (!partners.isEmpty()) {
      action.accept(piece(rows, partners));
      release();
      partners =
          partners.size() < right.window()
              ? List.of()
              : right.inBlocks(blocks, partners.get(partners.size() - 1).number());
    }
  }

  /** A piece from the start, whose requests would be like any others. */
  Covered.Piece first() {
    List<Page.Row> rows = left.between(0, left.window());
    return piece(rows, right.inBlocks(BulkSide.blocks(rows), -1));
  }

  /** Some left rows with a sample of their partners. */
  Covered.Piece sample(List<Page.Row> rows) {
    return piece(rows, right.sampleOf(BulkSide.blocks(rows), Fingerprint.of("partners")));
  }

  /** Forgets the texts that no remembered pair has. */
  void release() {
    left.codebook.release(mirrored ? verdicts.usedRights : verdicts.usedLefts);
    right.codebook.release(mirrored ? verdicts.usedLefts : verdicts.usedRights);
  }

  /** The pairs between these rows. */
  public Covered.Piece piece(List<Page.Row> all, List<Page.Row> partners) {
    Set<String> blocks = BulkSide.blocks(partners);
    List<Page.Row> rows = all.stream().filter(row -> blocks.contains(BulkSide.block(row))).toList();
    Space space =
        mirrored
            ? Space.ofBlocks(right.coded(partners), left.coded(rows)).mirror()
            : Space.ofBlocks(left.coded(rows), right.coded(partners));
    return new Covered.Piece(
        space, ImmutableIntArray.copyOf(space.left.rows()), row -> (int) rows.get(row).number());
  }
}
