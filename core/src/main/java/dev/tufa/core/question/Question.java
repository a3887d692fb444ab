package dev.tufa.core.question;

import com.google.common.collect.ImmutableMap;
import dev.tufa.core.Fingerprint;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What a semantic operator asks about each text. */
public sealed interface Question extends Serializable {
  /** The user's words, unchanged; empty for a CLASSIFY without BY. */
  String instruction();

  /** Identifies the question in the store, whatever the wording of the prompt. */
  Fingerprint fingerprint();

  /**
   * Names in the store the answers that one source gave. All sources' keys share their first half,
   * so that a question can be forgotten whoever answered it.
   */
  default Fingerprint keyFor(String source) {
    return new Fingerprint(fingerprint().high(), Fingerprint.of(source).then(fingerprint()).low());
  }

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

  /** {@code INFER} into a ROW or an ARRAY; its answer is JSON as {@link Shape} says, or none. */
  record Structure(String instruction, Shape shape) implements Question {
    @Override
    public Fingerprint fingerprint() {
      return Fingerprint.of("extract", instruction, shape.name());
    }
  }

  /** {@code SCORE}; its answer is a number from 0 to 1, or none. */
  record Score(String instruction) implements Question {
    @Override
    public Fingerprint fingerprint() {
      return Fingerprint.of("score", instruction);
    }
  }

  /** A filter, as put to the small model; its answer is the chance of a YES, from 0 to 1. */
  record Lean(String instruction) implements Question {
    @Override
    public Fingerprint fingerprint() {
      return Fingerprint.of("lean", instruction);
    }
  }

  /**
   * {@code ACQUIRE}. The text says which rows have been listed already. Its answer is a JSON array
   * of the next rows, which is empty if there are no more.
   */
  record Acquire(String instruction, Shape.RowOf row) implements Question {
    @Override
    public Fingerprint fingerprint() {
      return Fingerprint.of("acquire", instruction, row.name());
    }
  }

  /**
   * {@code SUMMARIZE}. The text is some of a group's texts, or summaries of them; its answer is a
   * summary.
   */
  record Summarize(String instruction) implements Question {
    @Override
    public Fingerprint fingerprint() {
      return Fingerprint.of("summarize", instruction);
    }
  }

  /**
   * {@code CLUSTER}. The text is a group's typical texts, one a line; its answer is a short name
   * for the group. The instruction is what the groups are by, or empty.
   */
  record NameGroup(String instruction) implements Question {
    @Override
    public Fingerprint fingerprint() {
      return Fingerprint.of("cluster", instruction);
    }
  }

  /** {@code AI_COMPLETE}. The text is the user's own prompt, and its answer is the reply. */
  record Complete() implements Question {
    @Override
    public String instruction() {
      return "";
    }

    @Override
    public Fingerprint fingerprint() {
      return Fingerprint.of("complete");
    }
  }

  /**
   * {@code WHY}. The text is what the other question was asked about, and last a line that gives
   * its answer. Its own answer is the reason, in a sentence.
   */
  record Reason(Question about) implements Question {
    @Override
    public String instruction() {
      return about.instruction();
    }

    @Override
    public Fingerprint fingerprint() {
      return Fingerprint.of("reason").then(about.fingerprint());
    }
  }

  /**
   * Asks for SQL to take the place of a filter, an INFER or a match. The text is a JSON object with
   * sample values under "x", and for a match under "y" too. Its answer is an expression over those
   * names, which must not be trusted, or none.
   */
  record Rewrite(Question of) implements Question {
    @Override
    public String instruction() {
      return of.instruction();
    }

    @Override
    public Fingerprint fingerprint() {
      return Fingerprint.of("rewrite").then(of.fingerprint());
    }
  }

  /**
   * Asks whether a match is settled by giving each side a label. The text is as for {@link
   * Rewrite}. Its answer is JSON of {@link #SHAPE}, where a pair matches if its labels are the
   * "same" or "different", or none.
   */
  record Decompose(@Override String instruction) implements Question {
    public static final Shape SHAPE =
        new Shape.RowOf(
            ImmutableMap.of(
                "labels", new Shape.ArrayOf(ValueType.VARCHAR), "match", ValueType.VARCHAR));

    @Override
    public Fingerprint fingerprint() {
      return Fingerprint.of("decompose", instruction);
    }
  }
}
