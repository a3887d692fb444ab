package dev.tufa.operators.learning;

import com.google.common.primitives.Ints;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.asking.AnswerSheet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Deals a sheet's new answers out to a model, which is tried on each lesson and then fitted to it.
 */
public final class Syllabus {
  /** More stored answers than this add little, and would make every fit slow. */
  private static final int MOST_AT_ONCE = 20_000;

  /** Examples are held in memory, at about 2 kB each. */
  private static final int MOST_EXAMPLES = 50_000;

  /** A lesson has so many examples, or a quarter of those so far. */
  private static final int SMALLEST = 50;

  /** A large input is guessed anew only once its examples have grown by this share. */
  private static final double WORTH_A_PASS = 0.4;

  private final Features features;
  private final AnswerSheet sheet;
  private final BitSet seen = new BitSet();
  private final Random random = new Random(0);
  private int examples;

  public Syllabus(Features features, AnswerSheet sheet) {
    this.features = features;
    this.sheet = sheet;
  }

  /** Gives the lessons that are due, and says whether there were any. */
  public boolean give(Consumer<int[]> student) {
    int[] fresh =
        IntStream.range(0, sheet.size())
            .filter(text -> sheet.get(text) != null && !seen.get(text))
            .filter(text -> !(sheet.get(text) instanceof Answer.Failed))
            .toArray();
    int count = Ints.min(fresh.length, MOST_AT_ONCE, MOST_EXAMPLES - examples);
    if (count == 0 || (features.isLarge() && fresh.length < WORTH_A_PASS * examples)) {
      return false;
    }
    Arrays.stream(fresh).forEach(seen::set);
    Collections.shuffle(Ints.asList(fresh), random);
    features.hold(Arrays.copyOf(fresh, count));
    for (int start = 0, end; start < count; start = end) {
      end = Math.min(count, start + Math.max(SMALLEST, examples / 4));
      student.accept(Arrays.copyOfRange(fresh, start, end));
      examples += end - start;
    }
    return true;
  }
}
