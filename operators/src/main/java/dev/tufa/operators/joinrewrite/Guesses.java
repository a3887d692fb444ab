package dev.tufa.operators.joinrewrite;

import dev.tufa.operators.join.Space;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

/** The pairs of a space that some keys accept, and those that they reject, by the table's rows. */
final class Guesses {
  final Space space;
  final Keys keys;
  private final Map<Integer, Partners> blocks = new HashMap<>();
  private final Urn accepting;
  private final Urn rejecting;
  private final Urn rows;

  Guesses(Space space, Keys keys) {
    this.space = space;
    this.keys = keys;
    this.accepting = new Urn(space.left.size(), row -> weight(row, true));
    this.rejecting = new Urn(space.left.size(), row -> weight(row, false));
    this.rows = new Urn(space.left.size(), row -> (double) space.left.weight(row));
  }

  double weight(boolean accepted) {
    return (accepted ? accepting : rejecting).total();
  }

  long drawPair(boolean accepted, SplittableRandom random) {
    int row = (accepted ? accepting : rejecting).draw(random);
    return space.pair(row, partners(row).draw(keys.ofLeft(space, row), accepted, random));
  }

  int drawRow(SplittableRandom random) {
    return rows.draw(random);
  }

  int[] accepted(int row) {
    return partners(row).accepted(keys.ofLeft(space, row));
  }

  boolean acceptsAny(int row) {
    return accepting.between(row, row + 1) > 0;
  }

  /** The share of the left rows that are guessed to have a match. */
  double matchedShare() {
    return Arrays.stream(space.left.rows())
            .filter(this::acceptsAny)
            .mapToLong(space.left::weight)
            .sum()
        / rows.total();
  }

  private double weight(int row, boolean accepted) {
    return space.left.weight(row) * partners(row).weight(keys.ofLeft(space, row), accepted);
  }

  private Partners partners(int row) {
    return blocks.computeIfAbsent(space.left.block(row), block -> new Partners(space, row, keys));
  }
}
