package dev.tufa.operators.score;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.Input;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.stage.SavedStage;
import dev.tufa.operators.stage.StageKey;
import java.util.List;
import java.util.Set;

/**
 * One limited sort by a score.
 *
 * @param limit how many rows are wanted, those skipped by an OFFSET included
 * @param highest whether high scores come first
 * @param share its part of the chance that the statement may break its promise
 */
record Contest(
    StatementContext context, Question.Score question, long limit, boolean highest, double share) {
  /** Of the saved bytes and of the search's course, since a stopped search is replayed. */
  private static final int VERSION = 1;

  /** Not exact: a row left out may tie, and a later sort key might have put it first. */
  private record Unbeatable() implements Promise {
    @Override
    public String describe() {
      return "no row left out can score better than those returned, though some may tie";
    }
  }

  double risk() {
    return share * (1 - context.settings().get(Settings.CONFIDENCE));
  }

  Fingerprint key(Input rows) {
    String work =
        "top %s %s by %s".formatted(limit, highest ? "highest" : "lowest", question.fingerprint());
    return StageKey.of(context, List.of(work, "version " + VERSION), rows, risk());
  }

  SavedStage stage(Fingerprint key) {
    return new SavedStage(context.store(), key, Set.of(answersKey()), VERSION);
  }

  Fingerprint answersKey() {
    return question.keyFor(context.llm().profile().id());
  }

  Errand errand(Outranked promise) {
    return new Errand(
        "Looking for the best scores",
        promise.proved() ? "Setting mode=fast skips the audit." : "");
  }

  /** Gives the promise that holds of a finished board. */
  void conclude(Leaderboard board, Outranked promise) {
    context
        .meter()
        .promise(
            board.pool() == 0 ? Promise.EXACT : board.unbeatable() ? new Unbeatable() : promise);
  }
}
