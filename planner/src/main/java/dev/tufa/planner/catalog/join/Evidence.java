package dev.tufa.planner.catalog.join;

import java.util.List;
import java.util.stream.Stream;

/** What speaks for a join besides its share of matches, from the weakest on. */
enum Evidence {
  NONE,
  /** A column named as a reference uses most of another table's ids, and few others. */
  COVERAGE,
  /** The names have a word in common. */
  SHARED_WORD,
  /** The values are too particular to be equal by chance. */
  VALUES,
  /** The names speak of the same thing, as customer_id and customers.id do. */
  NAMES;

  private static final double LEAST_SHARE = 0.5;
  private static final double LEAST_SHARE_IF_NAMED = 0.1;
  private static final double LEAST_COVERAGE = 0.7;
  private static final double MOST_DENSITY = 0.01;

  static Evidence of(KeyColumn left, KeyColumn right, Overlap overlap) {
    boolean numbers =
        overlap.cleaning() == Cleaning.NUMBER || left.isBareNumber() || right.isBareNumber();
    if (numbers
        && !left.prefix().isEmpty()
        && !right.prefix().isEmpty()
        && !agree(left.prefix(), right.prefix())) {
      return NONE;
    }
    Evidence names = ofNames(left, right, numbers);
    if (names == NAMES && overlap.share() >= LEAST_SHARE_IF_NAMED) {
      return NAMES;
    } else if (overlap.share() < LEAST_SHARE) {
      return NONE;
    } else if (!numbers) {
      return overlap.keys() >= 3 ? VALUES : names;
    } else if (overlap.keys() >= 5
        && overlap.density() < MOST_DENSITY
        && (left.looksLikeKey() || right.looksLikeKey())) {
      return VALUES;
    }
    boolean refers =
        left.looksLikeKey()
            && !left.isUnique()
            && right.looksLikeKey()
            && right.ownSubject().isEmpty();
    return names == NONE
            && refers
            && overlap.keys() >= 10
            && overlap.share() >= 0.9
            && overlap.coverage() >= LEAST_COVERAGE
        ? COVERAGE
        : names;
  }

  /** A bare id stands for its table. Two bare ids, or two columns called price, say nothing. */
  private static Evidence ofNames(KeyColumn left, KeyColumn right, boolean numbers) {
    List<String> from = left.ownSubject();
    List<String> to = right.ownSubject();
    boolean namesTable = agree(from, right.tableWords()) && (right.looksLikeKey() || !numbers);
    if ((from.isEmpty() && to.isEmpty()) || !(right.looksLikeKey() || namesTable)) {
      return NONE;
    } else if (numbers && !left.looksLikeKey() && !agree(last(from), last(right.tableWords()))) {
      return NONE;
    }
    from = from.isEmpty() ? left.tableWords() : from;
    // In leads.ref with values such as L-42, the prefix adds to the table's name.
    to =
        to.equals(right.prefix()) || !numbers
            ? Stream.concat(to.stream(), right.tableWords().stream()).toList()
            : to;
    return agree(from, last(to)) || agree(left.prefix(), right.prefix())
        ? NAMES
        : agree(from, to) ? SHARED_WORD : NONE;
  }

  private static List<String> last(List<String> words) {
    return words.subList(Math.max(0, words.size() - 1), words.size());
  }

  private static boolean agree(List<String> some, List<String> others) {
    return some.stream()
        .anyMatch(one -> others.stream().anyMatch(other -> alike(stem(one), stem(other))));
  }

  /** People shorten customer to cust. */
  private static boolean alike(String one, String other) {
    return one.equals(other)
        || (Math.min(one.length(), other.length()) >= 3
            && (one.startsWith(other) || other.startsWith(one)));
  }

  private static String stem(String word) {
    return word.replaceFirst("(?<=...)(ies|y|s)$", "");
  }
}
