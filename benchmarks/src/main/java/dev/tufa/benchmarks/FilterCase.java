package dev.tufa.benchmarks;

import dev.tufa.core.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "filter", description = "WHERE text MEANS ...: precision and recall.")
final class FilterCase extends LabelledCase {
  @Option(names = "--instruction", required = true, description = "What follows MEANS.")
  String instruction = "";

  @Option(
      names = "--positive",
      required = true,
      paramLabel = "LABEL",
      description = "A label of which the instruction is true. May be repeated.")
  List<String> positive = new ArrayList<>();

  @Option(names = "--not", description = "Runs NOT MEANS instead.")
  boolean negated;

  @Override
  Trial trial(Data data) {
    for (String name : positive) {
      if (!data.labelByText().containsValue(name)) {
        throw data.source()
            .fault(
                "has no label '%s' in its column '%s'. %s"
                    .formatted(name, label, Names.didYouMean(name, data.labels()))
                    .strip());
      }
    }
    IntPredicate wanted = row -> positive.contains(data.labelOf(row)) != negated;
    return new Trial(
        "SELECT id, '' FROM t WHERE text "
            + (negated ? "NOT " : "")
            + "MEANS "
            + literal(instruction),
        Map.of("t", data.texts()),
        data.size(),
        data.labelByText().size(),
        new Oracle("filter", (asked, candidates) -> positive.contains(data.labelOf(asked))),
        rows ->
            Quality.ofRows(
                rows.stream().mapToInt(Trial.Row::id).distinct().filter(wanted).count(),
                rows.size(),
                IntStream.range(0, data.texts().size()).filter(wanted).count()));
  }
}
