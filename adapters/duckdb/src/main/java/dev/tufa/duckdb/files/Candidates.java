package dev.tufa.duckdb.files;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The notations that may still fit a column. Its questions are aggregates over all rows. */
final class Candidates {
  /** No number or date is longer. */
  private static final int MOST_CHARACTERS = 100;

  private final String cell;
  private final List<Notation> possible;
  private boolean filled;
  private boolean settled;

  Candidates(String cell, List<Notation> notations, List<String> sample) {
    this.cell = cell;
    this.possible = new ArrayList<>(notations);
    sample.forEach(this::see);
  }

  List<String> questions() {
    if (settled) {
      return List.of();
    } else if (filled && possible.isEmpty()) {
      // Even a column that can only be text is read, so that any fault in it shows now.
      return List.of("max(strlen(%s))".formatted(cell));
    }
    return tried().isEmpty()
        ? List.of("min(left(%s, %d))".formatted(Notation.value(cell), MOST_CHARACTERS + 1))
        : tried().stream().map(this::misfit).toList();
  }

  void learn(Map<String, String> answers) {
    if (settled) {
      return;
    }
    List<Notation> tried = tried();
    List<String> values =
        questions().stream().map(question -> answers.getOrDefault(question, "")).toList();
    for (int i = 0; i < tried.size(); i++) {
      if (!values.get(i).isEmpty()) {
        possible.remove(tried.get(i));
      }
    }
    values.forEach(this::see);
    settled = !filled || possible.isEmpty() || tried.stream().anyMatch(possible::contains);
  }

  boolean isFilled() {
    return filled;
  }

  /** Once settled, notations that fit all its values, the best first. */
  List<Notation> fitting() {
    return tried();
  }

  /** A notation that rests on no convention has no rival to be tried with it. */
  private List<Notation> tried() {
    if (!filled || possible.isEmpty()) {
      return List.of();
    }
    return List.copyOf(possible.get(0).convention().isEmpty() ? possible.subList(0, 1) : possible);
  }

  private String misfit(Notation notation) {
    return "min(CASE WHEN %s THEN left(trim(%s), %d) END)"
        .formatted(notation.misfit(cell), cell, MOST_CHARACTERS + 1);
  }

  private void see(String text) {
    String value = Line.trim(text);
    if (!value.isEmpty()) {
      filled = true;
      possible.removeIf(notation -> value.length() > MOST_CHARACTERS || !notation.fits(value));
    }
  }
}
