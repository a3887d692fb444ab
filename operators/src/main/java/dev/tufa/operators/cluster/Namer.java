package dev.tufa.operators.cluster;

import com.google.common.base.CharMatcher;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.model.Passages;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Gives each group a name of its own: the LLM's for its typical texts, or else its keywords. */
final class Namer {
  /** A longer answer is no name. */
  private static final int MOST_CHARACTERS = 80;

  /** The opening of a typical text is enough to name a group by. */
  private static final int TOKENS_OF_TEXT = 80;

  private static final Errand ERRAND = new Errand("Naming groups", "");

  private final StatementContext context;
  private final Asker asker;

  Namer(StatementContext context, Asker asker) {
    this.context = context;
    this.asker = asker;
  }

  /** One for each group. They differ in more than their letter case. */
  List<String> names(String by, List<Grouping.Group> groups, List<String> texts) {
    List<String> samples =
        groups.stream().map(group -> sample(context, group.typical(), texts)).toList();
    List<String> distinct = samples.stream().distinct().toList();
    AnswerSheet sheet = asker.reuse(new Question.NameGroup(by), new Texts(distinct));

    Optional<String> outage = Outages.during(() -> asker.ask(sheet, sheet.unasked(), ERRAND));

    List<String> names = new ArrayList<>();
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    int unnamed = 0;
    for (int group = 0; group < groups.size(); group++) {
      String given = name(sheet.get(distinct.indexOf(samples.get(group))));
      unnamed += given.isEmpty() ? 1 : 0;
      names.add(claim(given, String.join(", ", groups.get(group).keywords()), taken));
    }
    if (unnamed > 0) {
      String warning =
          "The model gave no name for %s of CLUSTER, so keywords stand in. %s"
              .formatted(Figures.count(unnamed, "group"), outage.orElse(""));
      context.meter().warn(warning.strip());
    }
    return names;
  }

  /** The typical texts, one a line, as far as they fit a request. */
  static String sample(StatementContext context, List<Integer> typical, List<String> texts) {
    int room = context.llm().profile().maxTokens() * 3 / 4;
    List<String> lines = new ArrayList<>();
    for (int text : typical) {
      List<String> passages =
          Passages.of(oneLine(texts.get(text)), passage -> Tokens.of(passage) <= TOKENS_OF_TEXT);
      String line = passages.size() == 1 ? passages.get(0) : passages.get(0) + "…";
      room -= Tokens.of(line);
      if (room < 0 && !lines.isEmpty()) {
        break;
      }
      lines.add(line);
    }
    return String.join("\n", lines);
  }

  private static String name(@Nullable Answer answer) {
    String name = answer instanceof Answer.Value value ? oneLine(value.text()) : "";
    return name.length() <= MOST_CHARACTERS ? name : "";
  }

  /**
   * Takes the name; if it is taken, the name with the keywords; and failing that, with a number.
   */
  private static String claim(String given, String keywords, Set<String> taken) {
    String name = given;
    if (given.isEmpty()) {
      name = keywords.isEmpty() ? "group" : keywords;
    } else if (taken.contains(given) && !keywords.isEmpty()) {
      name = given + " (" + keywords + ")";
    }
    String unique = name;
    for (int number = 2; !taken.add(unique); number++) {
      unique = name + " " + number;
    }
    return unique;
  }

  private static String oneLine(String text) {
    return CharMatcher.whitespace().trimAndCollapseFrom(text, ' ');
  }
}
