package dev.tufa.benchmarks;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.SetMultimap;
import dev.tufa.core.meter.Figures;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
    name = "join",
    description = "JOIN ... ON a.text MATCHES b.text: pairwise precision, recall and F1.")
final class JoinCase extends PairedCase {
  @Override
  Trial trial(Data data) {
    SetMultimap<String, String> matching = data.matches();
    var lefts = ImmutableMultiset.copyOf(data.left());
    var rights = ImmutableMultiset.copyOf(data.right());
    long wanted =
        matching.entries().stream()
            .mapToLong(pair -> (long) lefts.count(pair.getKey()) * rights.count(pair.getValue()))
            .sum();
    return new Trial(
        "SELECT a.id, b.id FROM a JOIN b ON a.text MATCHES b.text USING " + literal(instruction),
        Map.of("a", data.left(), "b", data.right()),
        Figures.count(lefts.size()) + " x " + Figures.count(rights.size()),
        (long) lefts.elementSet().size() * rights.elementSet().size(),
        Oracle.matcher(matching::containsEntry),
        rows ->
            Quality.ofPairs(
                rows.stream()
                    .distinct()
                    .filter(
                        row ->
                            matching.containsEntry(
                                data.left().get(row.id()),
                                data.right().get(Integer.parseInt(row.value()))))
                    .count(),
                rows.size(),
                wanted));
  }
}
