package dev.tufa.operators.rewrite;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.cost.RewriteCosts;
import dev.tufa.operators.Condition;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.forecast.Effort;
import dev.tufa.operators.forecast.Prospect;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Gets and tests SQL in place of a filter or an INFER. Taught and stored answers outrank it. */
public final class Trials {
  private final StatementContext context;
  private final Asker ofStatement;
  private final Leeway leeway;

  public Trials(StatementContext context, Asker asker, Leeway leeway) {
    this.context = context;
    this.ofStatement = asker;
    this.leeway = leeway;
  }

  /** The LLM's SQL for a question. It is asked for only if enough of the texts have no answer. */
  public Optional<String> propose(Question question, Prospect sample) {
    List<String> texts = sample.rows().texts(0);
    if (texts.stream().map(Fingerprint::of).allMatch(ofStatement.decided(question)::containsKey)) {
      return Optional.empty();
    }
    double open =
        ofStatement.open(question, new Texts(texts)).unasked().length * sample.scale().likely();
    boolean asks = leeway.asks() && RewriteCosts.paysToPropose(question, open, leeway.worth());
    return new Proposals(context.uncounted(), asks ? Effort.PILOT : Effort.GLANCE)
        .get(new Question.Rewrite(question), List.of(texts));
  }

  /**
   * Audits a predicate against a filter's whole condition, and gives the rows that pass.
   *
   * @param input its last column is the predicate's value: "true", "false" or NULL
   * @param check hears each text and answer that an accepted rewrite rests on, failures among them
   */
  public Outcome<BitSet> predicate(
      Condition condition, DistinctRows input, BiConsumer<String, Answer> check) {
    return Trial.<BitSet>earlierDrop(
            context, leeway, PredicateTrial.key(context, leeway, condition, input))
        .orElseGet(
            () ->
                new PredicateTrial(context, ownAsker(), leeway, condition, input)
                    .run(ofStatement, check));
  }

  /**
   * Checks that only these values pass, and gives the texts that do. It is empty where the values
   * are better audited as a {@link #predicate}.
   */
  public Optional<Outcome<List<String>>> values(
      Question.Filter question,
      DistinctRows input,
      List<String> values,
      BiConsumer<String, Answer> check) {
    var trial = new ValueCheck(context, ownAsker(), leeway, question, input, values);
    return trial.isProvable() ? Optional.empty() : Optional.of(trial.run(ofStatement, check));
  }

  /**
   * Audits an expression, and gives the texts whose value must not be used. The other values bind
   * every later call in the statement.
   *
   * @param input each text, and the expression's value for it
   */
  public Outcome<List<String>> expression(Question.Extract question, DistinctRows input) {
    return new ExpressionTrial(context, ownAsker(), ofStatement, leeway, question, input).run();
  }

  /** Warns that a result rests on a check alone. */
  public void warnOfCheck(String rewrite) {
    if (leeway.binding()) {
      context
          .meter()
          .warn(
              rewrite
                  + ". Other values that fit would be missed. Set rewrite=certified for a proof, which may ask about nearly every text.");
    }
  }

  /** A dropped rewrite must leave nothing in the statement but stored answers. */
  private Asker ownAsker() {
    var asker = new Asker(context.uncounted());
    return leeway.binding() ? asker : asker.tolerant();
  }
}
