package dev.tufa.core.question;

import dev.tufa.core.Fingerprint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What a semantic operator asks about each text. */
public sealed interface Question {
  /** The user's words, unchanged; empty for a CLASSIFY without BY. */
  String instruction();

  /** Identifies the question in the store, whatever the wording of the prompt. */
  Fingerprint fingerprint();

  /** {@code MEANS}; its answer is a verdict. */
  record Filter(String instruction) implements Question {
    @Override
    public Fingerprint fingerprint() {
      return Fingerprint.of("filter", instruction);
    }
  }

  /** {@code MATCHES}; its answer is a verdict for each pair of texts. */
  record Match(String instruction) implements Question {
    @Override
    public Fingerprint fingerprint() {
      return Fingerprint.of("match", instruction);
    }
  }

  /** {@code CLASSIFY}; its answer is a label's name, or none. The labels' order is immaterial. */
  record Classify(String instruction, List<Label> labels) implements Question {
    public Classify {
      labels = List.copyOf(labels);
    }

    @Override
    public Fingerprint fingerprint() {
      List<String> parts = new ArrayList<>(List.of("classify", instruction));
      labels.stream()
          .sorted(Comparator.comparing(Label::name))
          .forEach(label -> parts.addAll(List.of(label.name(), label.description())));
      return Fingerprint.of(parts);
    }
  }

  /** {@code INFER}; its answer is a value of the type, or none. */
  record Extract(String instruction, ValueType type) implements Question {
    @Override
    public Fingerprint fingerprint() {
      return Fingerprint.of("extract", instruction, type.name());
    }
  }
}
