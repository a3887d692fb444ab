package dev.tufa.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import dev.tufa.core.meter.Figures;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A case whose data is one file of texts with their labels. */
abstract class LabelledCase extends Case {
  @Parameters(index = "0", paramLabel = "FILE", description = "A CSV file with a header.")
  Path file = Path.of("");

  @Option(
      names = "--label",
      paramLabel = "COLUMN",
      description = "The column of labels (default: label).")
  String label = "label";

  /** Texts and their labels. A repeated text keeps its first, as an LLM gives it one answer. */
  record Data(Csv source, List<String> texts, Map<String, String> labelByText) {
    String labelOf(String text) {
      return requireNonNull(labelByText.get(text), "a text that is not in the data");
    }

    String labelOf(int row) {
      return labelOf(texts.get(row));
    }

    List<String> labels() {
      return labelByText.values().stream()
          .filter(name -> !name.isEmpty())
          .distinct()
          .sorted()
          .toList();
    }

    String size() {
      return Figures.count(texts.size());
    }
  }

  abstract Trial trial(Data data);

  @Override
  final Trial trial() {
    Csv csv = Csv.read(file).withText(text);
    List<String> texts = csv.column(text);
    Map<String, String> labelByText = new LinkedHashMap<>();
    Streams.forEachPair(texts.stream(), csv.column(label).stream(), labelByText::putIfAbsent);
    return trial(new Data(csv, texts, labelByText));
  }
}
