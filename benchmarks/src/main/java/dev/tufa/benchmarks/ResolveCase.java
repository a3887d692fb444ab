package dev.tufa.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import dev.tufa.core.meter.Figures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;

@Command(
    name = "resolve",
    description =
        "RESOLVE over the rows of both files together: pairwise precision, recall and F1.")
final class ResolveCase extends PairedCase {
  @Override
  Trial trial(Data data) {
    List<String> texts =
        ImmutableList.<String>builder().addAll(data.left()).addAll(data.right()).build();
    Map<String, String> things = things(texts, data);
    UnaryOperator<String> thing =
        one -> requireNonNull(things.get(one), "a text that is not in the data");
    return new Trial(
        "SELECT id, RESOLVE(text, " + literal(instruction) + ") FROM t",
        Map.of("t", texts),
        Figures.count(texts.size()),
        things.size() * (things.size() - 1L) / 2,
        Oracle.matcher((one, other) -> thing.apply(one).equals(thing.apply(other))),
        rows -> Quality.ofGroups(rows, row -> thing.apply(texts.get(row)), texts.size()));
  }

  /** Texts that a chain of matches links are one thing, which the first of them stands for. */
  private static Map<String, String> things(List<String> texts, Data data) {
    MutableGraph<String> links = GraphBuilder.undirected().allowsSelfLoops(true).build();
    texts.forEach(links::addNode);
    data.matches().forEach(links::putEdge);
    Map<String, String> things = new HashMap<>();
    for (String first : texts) {
      if (!things.containsKey(first)) {
        Graphs.reachableNodes(links, first).forEach(same -> things.put(same, first));
      }
    }
    return things;
  }
}
