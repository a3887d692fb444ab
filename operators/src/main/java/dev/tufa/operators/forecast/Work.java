package dev.tufa.operators.forecast;

import dev.tufa.core.question.Question;
import dev.tufa.operators.Condition;
import dev.tufa.operators.cluster.Clusters;
import dev.tufa.operators.condition.Conditions;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * An operator's job, whatever its input.
 *
 * @param subject what it asks; jobs that share this keep the same rows
 * @param manner what else its result depends on
 */
public record Work(String subject, String manner, Set<Question> questions) {
  public static Work filter(Condition condition) {
    return new Work(
        Conditions.spell(condition),
        "filter",
        Conditions.questions(condition).map(Condition.Means::question).collect(Collectors.toSet()));
  }

  public static Work sharedFilter(Question.Filter question) {
    return new Work(Conditions.spell(new Condition.Means(question, 0)), "column", Set.of(question));
  }

  public static Work of(Question question) {
    return new Work(question.fingerprint().toString(), "", Set.of(question));
  }

  public static Work top(Question.Score question, long rows, boolean highest) {
    return new Work(question.fingerprint().toString(), rows + " " + highest, Set.of(question));
  }

  public static Work join(Question.Match question) {
    return new Work("join " + question.fingerprint(), "", Set.of(question));
  }

  public static Work resolve(Question.Match question) {
    return new Work("resolve " + question.fingerprint(), "", Set.of(question));
  }

  public static Work cluster(String by, OptionalInt groups) {
    var naming = new Question.NameGroup(by);
    return new Work(
        naming.fingerprint().toString(),
        Integer.toString(groups.orElse(0)),
        Set.of(naming, Clusters.aspect(by)));
  }
}
