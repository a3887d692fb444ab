package dev.tufa.planner.stage;

import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.SemanticColumn;
import dev.tufa.planner.semantic.SemanticJoin;
import org.apache.calcite.rel.RelNode;

/**
 * Divides among a statement's cascades the chance that it breaks its promise. Each part is fixed
 * before its audit begins and the parts add up to at most the whole, so plans may change between.
 */
public final class Shares {
  private double left;
  private long takers = 1;

  public Shares(double whole) {
    this.left = whole;
  }

  /** Counts the cascades of a lifted plan that has yet to run. */
  public void expect(RelNode plan) {
    takers = Math.max(1, Expressions.nodes(plan).filter(Shares::takesOne).count());
  }

  /** What the next cascade would get. */
  public double next() {
    return left / takers;
  }

  /** The next cascade's share. */
  public double take() {
    double share = takePart(1);
    takers = Math.max(1, takers - 1);
    return share;
  }

  /** A part of the next cascade's share, for an attempt that may take its place. */
  public double takePart(double part) {
    double share = part * next();
    left -= share;
    return share;
  }

  private static boolean takesOne(RelNode node) {
    return node instanceof SemanticJoin
        || (node instanceof SemanticColumn column && column.isCascade());
  }
}
