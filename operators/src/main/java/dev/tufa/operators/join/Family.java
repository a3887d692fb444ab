package dev.tufa.operators.join;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;

/**
 * Rows that confirmed matches link, however indirectly. Under a condition such as "have the same
 * topic" they all match each other, even those that look nothing alike. That is only a hint: the
 * score learns how far it holds.
 */
final class Family {
  final List<Row> lefts = new ArrayList<>(1);
  final List<Row> rights = new ArrayList<>(1);

  static void link(Row left, Row right) {
    Family ofLeft = of(left, true);
    Family ofRight = of(right, false);
    if (ofLeft != ofRight) {
      Family larger = ofLeft.size() >= ofRight.size() ? ofLeft : ofRight;
      larger.absorb(larger == ofLeft ? ofRight : ofLeft);
    }
  }

  private static Family of(Row row, boolean onLeft) {
    if (row.family == null) {
      row.family = new Family();
      (onLeft ? row.family.lefts : row.family.rights).add(row);
    }
    return row.family;
  }

  private int size() {
    return lefts.size() + rights.size();
  }

  private void absorb(Family other) {
    Iterables.concat(other.lefts, other.rights).forEach(row -> row.family = this);
    lefts.addAll(other.lefts);
    rights.addAll(other.rights);
  }
}
