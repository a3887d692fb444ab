package dev.tufa.benchmarks;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Streams;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A case whose data is two files of texts, and a third that says which of their rows match. */
abstract class PairedCase extends Case {
  @Parameters(index = "0", paramLabel = "LEFT", description = "A CSV file of ids and texts.")
  Path left = Path.of("");

  @Parameters(index = "1", paramLabel = "RIGHT", description = "Another.")
  Path right = Path.of("");

  @Parameters(
      index = "2",
      paramLabel = "MATCHES",
      description = "A CSV file whose first two columns hold a left id and a right id.")
  Path matches = Path.of("");

  @Option(names = "--id", paramLabel = "COLUMN", description = "The column of ids (default: id).")
  String id = "id";

  @Option(
      names = "--instruction",
      description = "What is true of a matching pair (default: refer to the same thing).")
  String instruction = "refer to the same thing";

  /** Each side's texts, and for each left text the right ones that match it. */
  record Data(List<String> left, List<String> right, SetMultimap<String, String> matches) {}

  abstract Trial trial(Data data);

  @Override
  final Trial trial() {
    Csv leftRows = Csv.read(left);
    Csv rightRows = Csv.read(right);
    Csv pairs = Csv.read(matches);
    if (pairs.header().size() < 2) {
      throw pairs.fault("needs two columns: a left id and a right id.");
    }
    SetMultimap<String, String> matching = HashMultimap.create();
    Streams.forEachPair(
        texts(pairs, 0, leftRows).stream(), texts(pairs, 1, rightRows).stream(), matching::put);
    matching.entries().removeIf(pair -> pair.getKey().isEmpty() || pair.getValue().isEmpty());
    return trial(
        new Data(
            leftRows.withText(text).column(text), rightRows.withText(text).column(text), matching));
  }

  /** The texts that one column of the matches refers to. */
  private List<String> texts(Csv pairs, int column, Csv side) {
    Map<String, String> textById = new HashMap<>();
    Streams.forEachPair(
        side.column(id).stream(),
        side.column(text).stream(),
        (key, value) -> {
          if (textById.put(key, value) != null) {
            throw side.fault("has the id '" + key + "' twice.");
          }
        });
    return pairs.column(pairs.header().get(column)).stream()
        .map(
            key -> {
              String found = textById.get(key);
              if (found == null) {
                throw pairs.fault(
                    "names the id '%s', which %s does not have.".formatted(key, side.file()));
              }
              return found;
            })
        .toList();
  }
}
