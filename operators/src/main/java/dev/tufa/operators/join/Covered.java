package dev.tufa.operators.join;

import com.google.common.primitives.ImmutableIntArray;
import dev.tufa.core.Fingerprint;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;

/** The rows that a join's promise is about, as its audit meets them. */
public interface Covered {
  /** One row, and how many rows of the other side it may match. */
  record Member(int number, long weight, long partners) {}

  /**
   * Some members with some of their partners.
   *
   * @param numbers by left row of the space, the number of the member that it is
   */
  record Piece(Space space, ImmutableIntArray meant, IntUnaryOperator numbers) {
    /** The space's left rows that are meant. */
    public int[] rows() {
      return meant.toArray();
    }
  }

  int size();

  long weight();

  /** The weights of rows that have a confirmed match, by number. To leave one out is safe. */
  Map<Integer, Long> matched();

  /** As {@link Lottery#draw}, among the other rows. Of very many it may give just the first. */
  List<Member> draw(BitSet except, int count, Fingerprint ticket);

  /** Pieces that hold all the pairs of these rows. Each is good until the next comes. */
  void forEachPiece(List<Member> members, Consumer<Piece> action);

  /** A piece that stands for all of those. */
  Piece sample(List<Member> members);
}
