package dev.tufa.benchmarks.speed;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.tufa.benchmarks.Oracle;
import java.util.Collections;
import java.util.List;

/** Distinct texts, and whether an instruction is true of each. A text's place is its id. */
record Texts(String instruction, ImmutableMap<String, Boolean> verdicts) {
  List<String> all() {
    return verdicts.keySet().asList();
  }

  String filter(String columns) {
    return "SELECT %s FROM t WHERE text MEANS '%s'"
        .formatted(columns, instruction.replace("'", "''"));
  }

  Oracle oracle() {
    return new Oracle(
        "filter",
        (text, candidates) -> requireNonNull(verdicts.get(text), "It has no label for a text."));
  }

  Marks mark(List<String> ids) {
    List<Boolean> wanted = verdicts.values().asList();
    return new Marks(
        ids.stream().distinct().filter(id -> wanted.get(Integer.parseInt(id))).count(),
        ids.size(),
        Collections.frequency(wanted, true));
  }
}
