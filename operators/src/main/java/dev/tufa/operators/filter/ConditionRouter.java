package dev.tufa.operators.filter;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.model.Embedder;
import dev.tufa.operators.Condition;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.condition.BoundCondition;
import dev.tufa.operators.condition.Conditions;
import dev.tufa.operators.condition.Judge;
import dev.tufa.operators.condition.Part;
import dev.tufa.operators.learning.Blend;
import dev.tufa.operators.learning.Calibration;
import dev.tufa.operators.learning.Features;
import dev.tufa.operators.learning.Learner;
import dev.tufa.operators.learning.Scorer;
import dev.tufa.operators.routing.Bindings;
import dev.tufa.operators.routing.Guess;
import dev.tufa.operators.routing.Router;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Guesses a condition from one model for each of its questions. One that has none is a toss-up. */
record ConditionRouter(Condition condition, Map<Fingerprint, Learner.Fitted> models)
    implements Router {
  static ConditionRouter fit(StatementContext context, Condition condition, Judge judge) {
    Map<Fingerprint, Learner.Fitted> models = new LinkedHashMap<>();
    for (Part part : judge.parts()) {
      if (!part.texts().isEmpty()) {
        Features features =
            Features.portable(context, ConditionGuesser.examples(part), Blend.QUESTION);
        models.put(
            part.sheet().question().fingerprint(), new Learner(features, part.sheet()).fit());
      }
    }
    return new ConditionRouter(condition, models);
  }

  @Override
  public List<Guess> route(DistinctRows rows, Embedder embedder) {
    // By identity, since hashing a question for each row would take longer than all the rest.
    IdentityHashMap<Condition.Means, double[]> chances = new IdentityHashMap<>();
    Conditions.questions(condition)
        .forEach(means -> chances.put(means, chances(means, rows.texts(means.column()), embedder)));
    var unbound = new BoundCondition(condition, new Bindings(Map.of()));
    BoundCondition.Chances ofYes = (means, code) -> requireNonNull(chances.get(means))[code];
    return IntStream.range(0, rows.size())
        .mapToObj(
            row ->
                new Guess(Claim.ACCEPTED, Claim.REJECTED, (float) unbound.chance(rows, row, ofYes)))
        .toList();
  }

  private double[] chances(Condition.Means means, List<String> texts, Embedder embedder) {
    Learner.Fitted model = models.get(means.question().fingerprint());
    return model == null
        ? texts.stream().mapToDouble(text -> 0.5).toArray()
        : Arrays.stream(model.scorer().margins(texts, embedder))
            .map(model.curve()::chance)
            .toArray();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(models.size());
    for (Map.Entry<Fingerprint, Learner.Fitted> model : models.entrySet()) {
      out.writeLong(model.getKey().high());
      out.writeLong(model.getKey().low());
      model.getValue().scorer().write(out);
      model.getValue().curve().write(out);
    }
  }

  static ConditionRouter read(DataInput in, Condition condition) throws IOException {
    Map<Fingerprint, Learner.Fitted> models = new LinkedHashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      models.put(
          new Fingerprint(in.readLong(), in.readLong()),
          new Learner.Fitted(Scorer.read(in, Blend.QUESTION), Calibration.Curve.read(in)));
    }
    return new ConditionRouter(condition, models);
  }
}
