package dev.tufa.operators.classify;

/** A text's two likeliest classes, and how far the first leads, on the scale of a binary margin. */
record Lead(int first, int second, double margin) {
  /** Fits a gap to the curve that {@link Calibration} starts from. Answers then correct that. */
  private static final double GAP_SCALE = 0.08;

  static Lead of(float[] margins) {
    int first = 0;
    int second = 1;
    for (int label = 1; label < margins.length; label++) {
      if (margins[label] > margins[first]) {
        second = first;
        first = label;
      } else if (margins[label] > margins[second]) {
        second = label;
      }
    }
    // The more classes share the margins, the more a gap of one size means.
    double scale = GAP_SCALE * (1 + 2 * StrictMath.log(margins.length));
    return new Lead(first, second, scale * (margins[first] - margins[second]));
  }
}
