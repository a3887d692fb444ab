package dev.tufa.benchmarks.speed;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.ImmutableMap;
import dev.tufa.benchmarks.Csv;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import picocli.CommandLine.Option;

/** The options that put a labelled file in the place of the made-up texts. */
final class LabelledFile {
  @Option(
      names = "--texts",
      required = true,
      paramLabel = "FILE",
      description = "A labelled CSV file, repeated with a serial number after each text.")
  Path file = Path.of("");

  @Option(names = "--instruction", required = true, description = "What follows MEANS.")
  String instruction = "";

  @Option(
      names = "--positive",
      required = true,
      paramLabel = "WORDS",
      description = "The instruction is true of the labels that contain this.")
  String positive = "";

  @Option(names = "--text", paramLabel = "COLUMN", description = "Default: text.")
  String text = "text";

  @Option(names = "--label", paramLabel = "COLUMN", description = "Default: label.")
  String label = "label";

  /** Gives any number of distinct texts. */
  IntFunction<Texts> read() {
    Csv csv = Csv.read(file).withText(text);
    List<String> texts = csv.column(text);
    List<String> labels = csv.column(label);
    if (labels.stream().noneMatch(name -> name.contains(positive))) {
      throw csv.fault(
          "has no label that contains '%s' in its column '%s'.".formatted(positive, label));
    }
    // A file may be sorted by label, and a small race takes only its first rows.
    List<Integer> order = new ArrayList<>(ContiguousSet.closedOpen(0, texts.size()));
    Collections.shuffle(order, new Random(1));
    return count -> {
      var verdicts = ImmutableMap.<String, Boolean>builderWithExpectedSize(count);
      for (int serial = 0; serial < count; serial++) {
        int row = order.get(serial % order.size());
        verdicts.put(texts.get(row) + " #" + serial, labels.get(row).contains(positive));
      }
      return new Texts(instruction, verdicts.buildOrThrow());
    };
  }
}
