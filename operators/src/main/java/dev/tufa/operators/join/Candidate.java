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

  void measure(Likeness likeness, int text, int otherText) {
    Grams grams = likeness.grams();
    float shared = grams.shared(text, otherText);
    meaning = likeness.meaning(text, otherText);
    spelling = (float) (shared / Math.sqrt(grams.total(text) * grams.total(otherText)));
    containment = (float) (shared / Math.min(grams.total(text), grams.total(otherText)));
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
