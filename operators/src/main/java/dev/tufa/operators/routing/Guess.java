package dev.tufa.operators.routing;

import java.io.Serializable;

/** A row's likeliest label, the chance that it is right, and the label to give it otherwise. */
public record Guess(int first, int second, float chance) implements Serializable {
  double chanceWrong(int label) {
    return label == first ? 1 - chance : chance;
  }
}
