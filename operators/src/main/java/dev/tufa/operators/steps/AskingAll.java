package dev.tufa.operators.steps;

import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.Condition;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.Operators;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Series;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.bulk.BulkAnswers;
import dev.tufa.operators.bulk.BulkRows;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * The operators that ask about every row, for a large input.
 *
 * @param operators makes the exact operators that answer one step, with its asker
 */
public record AskingAll(
    StatementContext context, Asker asker, Function<Asker, Operators> operators) {
  public BulkAnswers filter(Condition condition, BulkRows input) {
    return ask(
        input,
        outlays(input).filter(condition),
        guessable(input),
        (exact, rows) -> exact.filter(condition, rows, 0));
  }

  public BulkAnswers each(Question question, BulkRows input) {
    boolean guessable =
        question instanceof Question.Filter || question instanceof Question.Classify;
    return ask(
        input,
        outlays(input).each(question),
        guessable ? guessable(input) : Errand.PLAIN,
        (exact, rows) -> exact.askEach(question, rows));
  }

  public BulkAnswers pairs(Question.Match question, BulkRows input) {
    return ask(
        input,
        outlays(input).pairs(question),
        Errand.PLAIN,
        (exact, rows) -> exact.match(question, rows));
  }

  public BulkAnswers reasons(Question about, BulkRows input) {
    return ask(
        input,
        outlays(input).reasons(about),
        Errand.PLAIN,
        (exact, rows) -> exact.explain(about, rows));
  }

  private Outlays outlays(BulkRows input) {
    return new Outlays(context, asker, input);
  }

  private Errand guessable(BulkRows input) {
    return context.settings().get(Settings.MODE) == Mode.EXACT && !input.holdsImages()
        ? new Errand(
            Errand.PLAIN.task(), "Setting mode=certified or mode=fast asks about fewer texts.")
        : Errand.PLAIN;
  }

  private BulkAnswers ask(
      BulkRows input,
      Series.Outlay outlay,
      Errand errand,
      BiFunction<Operators, DistinctRows, List<Answer>> step) {
    Texts.check(List.of(input.longestText()));
    return InSteps.ask(
        context,
        asker,
        input,
        outlay,
        errand,
        inSteps -> {
          Operators exact = operators.apply(inSteps);
          return rows -> step.apply(exact, rows);
        });
  }
}
