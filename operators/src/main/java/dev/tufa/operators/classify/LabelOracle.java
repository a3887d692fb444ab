package dev.tufa.operators.classify;

import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.cascade.Oracle;
import dev.tufa.operators.cascade.WeightedTexts;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Labels each of a sheet's texts with the number of its class. */
record LabelOracle(
    Asker asker, AnswerSheet sheet, Classes classes, WeightedTexts texts, Supplier<Errand> errand)
    implements Oracle {
  @Override
  public long[] weights() {
    return texts.weights();
  }

  @Override
  public int[] answers() {
    return IntStream.range(0, sheet.size()).map(text -> classes.number(sheet.get(text))).toArray();
  }

  @Override
  public void ask(int[] rows, long later) {
    asker.ask(sheet, rows, errand.get().followedBy(later));
  }
}
