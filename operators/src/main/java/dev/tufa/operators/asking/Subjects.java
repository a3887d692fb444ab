package dev.tufa.operators.asking;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Question;
import java.util.List;

/** The texts, or pairs of texts, that a question may be asked about, numbered from 0. */
public sealed interface Subjects permits Texts, Pairs {
  int size();

  default Job job() {
    return Job.ALONE;
  }

  /** The subject's name in the store. */
  Fingerprint fingerprint(int subject);

  /** The subject's text, or its two. */
  List<String> texts(int subject);

  /** What messages call one of them. */
  String noun();

  /** Packs the chosen subjects into requests, each subject into exactly one. */
  List<Batch> pack(Question question, int[] chosen, Capacity capacity);
}
