package dev.tufa.operators.rewrite;

import dev.tufa.core.Fingerprint;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.cascade.Certification;
import dev.tufa.operators.cascade.Oracle;
import dev.tufa.operators.stage.Checkpoints;
import java.util.List;
import java.util.Set;

/** A rewrite's guesses for some rows, and the LLM that they are tested against. */
interface Candidate {
  Oracle oracle();

  List<Claim> claims();

  /** The rewrite's own label for the row, or {@link Ledger#UNKNOWN} if the LLM must give it. */
  int guess(int row);

  /** What a reader would compare the row by. */
  String text(int row);

  /** The keys of the answer sheets that the oracle fills in. */
  Set<Fingerprint> questions();

  /** The most judgments that the test may take, if it starts from these guesses. */
  double limit(Ledger start);

  /** Whether a cascade would follow a dropped rewrite. If not, no draw is ever wasted. */
  boolean hasCascade();

  /** Hears of the course of a binding audit. */
  Certification.Observer watch(Checkpoints checkpoints);
}
