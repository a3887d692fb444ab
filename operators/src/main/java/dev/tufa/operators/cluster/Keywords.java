package dev.tufa.operators.cluster;

import com.google.common.base.Splitter;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Multiset;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds the words that are common in one group's texts and rarer in the rest. */
final class Keywords {
  private static final int COUNT = 3;

  /** The upper limit breaks up scripts that have no spaces. */
  private static final Pattern WORD = Pattern.compile("\\p{L}[\\p{L}\\p{M}\\p{N}]{1,19}");

  /** In a few texts, these would look as telling as any other word. */
  private static final ImmutableSet<String> FILLER =
      ImmutableSet.copyOf(
          Splitter.on(' ')
              .split(
                  "am an and are as at be been but by can did do does for from had has have he her his how if in is it its me my of on or our she so that the their there they this to was we were what when where which who why will with would you your"));

  private final Multiset<String> overall;
  private final long total;

  Keywords(List<String> texts) {
    this.overall = count(texts);
    this.total = worded(texts);
  }

  /** The best few for some of the texts, the best first. */
  List<String> of(List<String> texts) {
    Multiset<String> here = count(texts);
    double share = (double) worded(texts) / total;
    // The added 0.1 lets plain frequency decide when the group is all that there is.
    ToDoubleFunction<String> worth =
        word ->
            here.count(word)
                * (0.1 + StrictMath.log(here.count(word) / (share * overall.count(word))));
    return here.elementSet().stream()
        .sorted(
            Comparator.comparingDouble(worth)
                .thenComparingInt(String::length)
                .reversed()
                .thenComparing(Comparator.naturalOrder()))
        .limit(COUNT)
        .toList();
  }

  private static long worded(List<String> texts) {
    return texts.stream().filter(text -> !text.isEmpty()).count();
  }

  /** How many of the texts have each word. */
  private static Multiset<String> count(List<String> texts) {
    Multiset<String> counts = HashMultiset.create();
    for (String text : texts) {
      WORD.matcher(text.toLowerCase(Locale.ROOT))
          .results()
          .map(MatchResult::group)
          .filter(word -> !FILLER.contains(word))
          .distinct()
          .forEach(counts::add);
    }
    return counts;
  }
}
