package dev.tufa.operators.stage;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.store.AnswerStore;
import dev.tufa.operators.audit.Audit;
import dev.tufa.operators.audit.Claim;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Keeps one cascade's frozen guesses and its evidence in the store, finished or not. */
public final class Checkpoints {
  /** Of the bytes and of the audit's rules. It is part of the key too, so versions never mix. */
  static final int VERSION = 2;

  /** An audit as it was saved. */
  public record Checkpoint(Audit audit, boolean finished) {}

  private final SavedStage stage;

  /** The questions are the keys of the answer sheets that the cascade rests on. */
  public Checkpoints(AnswerStore store, Fingerprint key, Set<Fingerprint> questions) {
    this.stage = new SavedStage(store, key, questions, VERSION);
  }

  public void save(Audit audit, boolean finished) {
    stage.save(
        out -> {
          out.writeBoolean(finished);
          audit.write(out);
        });
  }

  /** The last one saved, unless it is damaged. */
  public Optional<Checkpoint> find(List<Claim> claims, long[] weights) {
    return stage.find(
        in -> {
          boolean finished = in.readBoolean();
          return new Checkpoint(Audit.read(in, claims, weights, Optional.empty()), finished);
        });
  }
}
