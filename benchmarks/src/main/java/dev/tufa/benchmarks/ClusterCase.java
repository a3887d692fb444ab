package dev.tufa.benchmarks;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "cluster", description = "CLUSTER: purity, and the number of groups.")
final class ClusterCase extends LabelledCase {
  @Option(names = "--instruction", description = "What follows BY, if anything.")
  String instruction = "";

  @Option(
      names = "--into",
      paramLabel = "N",
      description = "The number of groups (default: Tufa's choice).")
  @Nullable Integer into;

  @Override
  Trial trial(Data data) {
    return new Trial(
        "SELECT id, CLUSTER(text"
            + by(instruction)
            + (into == null ? "" : " INTO " + into)
            + ") FROM t",
        Map.of("t", data.texts()),
        data.size(),
        data.labelByText().size(),
        // It names no group, so that nothing of the labels can reach the result.
        new Oracle("cluster", (asked, candidates) -> null),
        rows -> Quality.purity(rows, data::labelOf, data.texts().size()));
  }
}
