package dev.tufa.operators.score;

import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.bulk.AnswerPage;
import dev.tufa.operators.bulk.BulkAnswers;
import dev.tufa.operators.bulk.BulkRows;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Scores enough texts to fill {@code ORDER BY SCORE(…) LIMIT k}. Every score is the LLM's own. */
public final class TopScores {
  private final StatementContext context;
  private final Asker asker;

  public TopScores(StatementContext context, Asker asker) {
    this.context = context;
    this.asker = asker;
  }

  /**
   * For each row of the input the LLM's answer if it was asked, and otherwise NONE, which must sort
   * last. At least the wanted number of rows have scores, unless the LLM gives fewer.
   *
   * @param rows how many rows are wanted, those skipped by an OFFSET included
   * @param highest whether high scores come first
   * @param share this call's part of the chance that the statement may break its promise
   */
  public List<Answer> top(
      Question.Score question, DistinctRows input, long rows, boolean highest, double share) {
    if (rows <= 0) {
      return Collections.nCopies(input.size(), Answer.NONE);
    }
    return new TopStage(new Contest(context, question, rows, highest, share), asker, input).run();
  }

  /**
   * The same for a large input. It is empty, with nothing asked, where every text is to be scored.
   */
  public Optional<BulkAnswers> top(
      Question.Score question, BulkRows input, long rows, boolean highest, double share) {
    if (rows <= 0) {
      return Optional.of(
          new BulkAnswers(
              input.pages().map(page -> new AnswerPage(page, row -> Answer.NONE)), Map.of()));
    }
    return context.settingsFor(input).get(Settings.MODE) == Mode.EXACT
        ? Optional.empty()
        : new BulkTopStage(new Contest(context, question, rows, highest, share), asker, input)
            .run();
  }
}
