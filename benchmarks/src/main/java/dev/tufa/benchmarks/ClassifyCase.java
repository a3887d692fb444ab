package dev.tufa.benchmarks;

import com.google.common.base.Strings;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "classify", description = "CLASSIFY into the file's labels: accuracy.")
final class ClassifyCase extends LabelledCase {
  @Option(names = "--instruction", description = "What follows BY, if anything.")
  String instruction = "";

  @Override
  Trial trial(Data data) {
    if (data.labels().isEmpty()) {
      throw data.source().fault("has no label in its column '" + label + "'.");
    }
    return new Trial(
        "SELECT id, CLASSIFY(text" + by(instruction) + " INTO (SELECT text FROM labels)) FROM t",
        Map.of("t", data.texts(), "labels", data.labels()),
        data.size(),
        data.labelByText().size(),
        new Oracle("classify", (asked, candidates) -> Strings.emptyToNull(data.labelOf(asked))),
        rows -> Quality.accuracy(rows, data::labelOf, data.texts().size()));
  }
}
