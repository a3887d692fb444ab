package dev.tufa.operators.joinrewrite;

import dev.tufa.operators.join.Verdicts;
import dev.tufa.operators.stage.SavedStage;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The guesses of a rewrite that stood, and the pairs whose answers say otherwise. */
final class Result {
  final Keys keys;
  final boolean byPairs;
  private final long[] added;
  private final long[] denied;

  private Result(Keys keys, boolean byPairs, long[] added, long[] denied) {
    this.keys = keys;
    this.byPairs = byPairs;
    this.added = added;
    this.denied = denied;
  }

  static Result of(Keys keys, Verdicts verdicts, boolean byPairs) {
    return new Result(
        keys,
        byPairs,
        Arrays.stream(verdicts.matches()).filter(pair -> !keys.accepts(pair)).toArray(),
        Arrays.stream(verdicts.denials()).filter(keys::accepts).toArray());
  }

  /**
   * So that the engine needs only equalities, a text of a "different" join gets each other class.
   */
  Links links(List<String> beforeTexts, List<String> afterTexts) {
    List<Map.Entry<String, String>> before = new ArrayList<>();
    List<Map.Entry<String, String>> after = new ArrayList<>();
    for (int text = 0; text < keys.before.length; text++) {
      if (keys.before[text] >= 0) {
        before.add(Map.entry(beforeTexts.get(text), Integer.toString(keys.before[text])));
      }
    }
    int[] classes = Arrays.stream(keys.before).distinct().toArray();
    for (int text = 0; text < keys.after.length; text++) {
      for (int key : keys.same ? new int[] {keys.after[text]} : classes) {
        if (keys.match(key, keys.after[text])) {
          after.add(Map.entry(afterTexts.get(text), Integer.toString(key)));
        }
      }
    }
    for (int i = 0; i < added.length; i++) {
      before.add(Map.entry(beforeTexts.get(Verdicts.left(added[i])), "+" + i));
      after.add(Map.entry(afterTexts.get(Verdicts.right(added[i])), "+" + i));
    }
    return new Links(
        before,
        after,
        Arrays.stream(denied)
            .mapToObj(
                pair ->
                    Map.entry(
                        beforeTexts.get(Verdicts.left(pair)), afterTexts.get(Verdicts.right(pair))))
            .toList());
  }

  void write(DataOutput out) throws IOException {
    SavedStage.writeNumbers(out, Arrays.stream(keys.before).asLongStream().toArray());
    SavedStage.writeNumbers(out, Arrays.stream(keys.after).asLongStream().toArray());
    out.writeBoolean(keys.same);
    out.writeBoolean(byPairs);
    SavedStage.writeNumbers(out, added);
    SavedStage.writeNumbers(out, denied);
  }

  static Result read(DataInput in) throws IOException {
    var keys = new Keys(readKeys(in), readKeys(in), in.readBoolean());
    return new Result(
        keys, in.readBoolean(), SavedStage.readNumbers(in), SavedStage.readNumbers(in));
  }

  private static int[] readKeys(DataInput in) throws IOException {
    return Arrays.stream(SavedStage.readNumbers(in)).mapToInt(Math::toIntExact).toArray();
  }
}
