package dev.tufa.operators.join;

/** Two rows of which one is among the other's neighbours. */
final class Candidate {
  final Row left;
  final Row right;

  // These three are known once it has been measured.
  float meaning;
  float spelling;

  /** How much of the shorter text's spelling the longer one holds. */
  float containment;

  // The logarithms of its places among each row's candidates, counted from 1.
  float leftRank;
  float rightRank;

  boolean chosen;

  Candidate(Row left, Row right) {
    this.left = left;
    this.right = right;
  }

  void measure(float itsMeaning, Grams grams, int text, Grams others, int other) {
    float shared = grams.shared(text, others, other);
    meaning = itsMeaning;
    spelling = (float) (shared / Math.sqrt(grams.total(text) * others.total(other)));
    containment = (float) (shared / Math.min(grams.total(text), others.total(other)));
  }

  float likeness() {
    return meaning + spelling;
  }

  boolean related() {
    return left.family != null && left.family == right.family;
  }

  Row other(Row row) {
    return row == left ? right : left;
  }

  void rank(Row row, int rank) {
    if (row == left) {
      leftRank = (float) StrictMath.log1p(rank);
    } else {
      rightRank = (float) StrictMath.log1p(rank);
    }
  }
}
