package dev.tufa.operators.routing;

import dev.tufa.operators.audit.Claim;
import java.io.Serializable;

/** A way to turn a guess into a label: the first if its chance is above a threshold. */
public record Leaning(double threshold) implements Serializable {
  /** Always takes the first label, and minds all mistakes alike. */
  public static final Leaning NONE = new Leaning(-1);

  int label(Guess guess) {
    return guess.chance() > threshold ? guess.first() : guess.second();
  }

  /** A threshold is for a filter, and makes its two labels equally regrettable just there. */
  double regret(int label) {
    return equals(NONE) ? 1 : label == Claim.ACCEPTED ? threshold : 1 - threshold;
  }
}
