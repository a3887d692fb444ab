package dev.tufa.benchmarks.speed;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import dev.tufa.benchmarks.Oracle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * Two shops' made-up names for products. Four fifths are in both lists, written differently, and
 * each product has siblings that differ in little but their model numbers.
 *
 * @param matches for a left name, the right one of the same product
 */
record Products(List<String> left, List<String> right, Map<String, String> matches) {
  static final ImmutableList<String> KINDS =
      ImmutableList.copyOf(
          Words.list(
              """
      kettle|desk lamp|toaster|office chair|drill|monitor|rucksack|blender|tent|keyboard|fan|radio
      heater|camera|printer|mattress|bicycle pump|frying pan|router|speaker|iron|watch|razor|scale
      """));
  private static final ImmutableList<String> COLOURS =
      ImmutableList.of("black", "white", "red", "steel", "green", "navy", "oak", "grey");
  private static final ImmutableList<String> BOASTS =
      ImmutableList.of("new", "boxed", "free delivery", "on sale", "genuine", "with warranty");
  private static final double IN_BOTH = 0.8;
  private static final int MOST_SIBLINGS = 5;

  /** So many names on each side. */
  static Products make(int count) {
    var words = new Words();
    Set<String> left = new LinkedHashSet<>();
    Set<String> right = new LinkedHashSet<>();
    Set<String> made = new HashSet<>();
    Map<String, String> matches = new HashMap<>();
    while (left.size() < count || right.size() < count) {
      String brand = words.name(2_000);
      String line = words.name(50_000);
      String kind = words.any(KINDS);
      String series = "" + (char) ('A' + words.below(26)) + (char) ('A' + words.below(26));
      for (int siblings = words.below(MOST_SIBLINGS); siblings >= 0; siblings--) {
        String model = series + "-" + (100 + words.below(900));
        List<String> parts = List.of(brand, line, kind, model, words.any(COLOURS));
        String ours = String.join(" ", parts);
        String theirs = reworded(parts, words);
        if (made.add(brand + model) && !right.contains(theirs)) {
          boolean both = words.chance(IN_BOTH / (2 - IN_BOTH));
          boolean onLeft = words.chance(0.5);
          boolean inLeft = (both || onLeft) && left.size() < count && left.add(ours);
          boolean inRight = (both || !onLeft) && right.size() < count && right.add(theirs);
          if (inLeft && inRight) {
            matches.put(ours, theirs);
          }
        }
      }
    }
    List<String> shuffled = new ArrayList<>(right);
    Collections.shuffle(shuffled, new Random(1));
    return new Products(List.copyOf(left), shuffled, matches);
  }

  private static String reworded(List<String> original, Words words) {
    List<String> parts = new ArrayList<>(original);
    parts.set(3, parts.get(3).replace("-", words.any(List.of("-", "", " "))));
    if (words.chance(0.3)) {
      parts.remove(words.chance(0.5) ? 1 : 4);
    }
    Collections.swap(parts, words.below(parts.size()), words.below(parts.size()));
    if (words.chance(0.4)) {
      parts.add(words.any(BOASTS));
    }
    String name = String.join(" ", parts);
    name = words.chance(0.3) ? words.mistyped(name) : name;
    return words.chance(0.5) ? name.toLowerCase(Locale.ROOT) : name;
  }

  Oracle oracle() {
    // Either side may be the one that is asked about.
    return Oracle.matcher(
        (one, other) -> other.equals(matches.get(one)) || one.equals(matches.get(other)));
  }

  /** Each row is a left and a right id. */
  Marks mark(List<String> rows) {
    long found =
        rows.stream()
            .distinct()
            .map(Splitter.on(Child.SEPARATOR)::splitToList)
            .filter(
                ids ->
                    right
                        .get(Integer.parseInt(ids.get(1)))
                        .equals(matches.get(left.get(Integer.parseInt(ids.get(0))))))
            .count();
    return new Marks(found, rows.size(), matches.size());
  }
}
