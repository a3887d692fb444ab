package dev.tufa.models.embedded;

import com.google.common.collect.Lists;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.ValueType;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Answers questions with a model too small for JSON or lists: one text to a prompt, in the style of
 * the tasks that it was tuned on. The prompts' wording decides much, so measure before changing it.
 */
final class Judge {
  private static final int LONGEST_TEXT = 20_000;
  // These leave at least a third of a prompt to the text.
  private static final int INSTRUCTION_TOKENS = 100;
  private static final int LABEL_TOKENS = 100;
  private static final int HEAT_TOKENS = 2 * LABEL_TOKENS;
  private static final int HEAT_LABELS = 10;
  private static final String YES_OR_NO = "\n\nOPTIONS:\n- yes\n- no";
  private static final String NO_VALUE = "unanswerable";

  /** An instruction such as "is a part of" or "cites" goes between its two texts. */
  private static final Pattern RELATION = Pattern.compile("(?i)[a-z]*[a-rt-z]s\\b");

  private final Conversation conversation;

  Judge(Conversation conversation) {
    this.conversation = conversation;
  }

  /** The answer about one text, or for a match about two. */
  Answer answer(Question question, List<String> texts) {
    try {
      checkReadable(question.instruction());
      checkLength("an instruction", question.instruction(), INSTRUCTION_TOKENS);
      texts.forEach(Judge::checkReadable);
      if (question instanceof Question.Classify classify) {
        return classify(classify, texts.get(0));
      } else if (question instanceof Question.Extract extract) {
        return extract(extract, texts.get(0));
      } else if (question instanceof Question.Match match) {
        return match(match.instruction(), texts.get(0), texts.get(1));
      }
      return filter(question.instruction(), texts.get(0));
    } catch (Unanswerable e) {
      return new Answer.Failed(String.valueOf(e.getMessage()), true);
    }
  }

  private Answer filter(String instruction, String text) {
    String question =
        "Based on the paragraph above can we conclude that \"This text "
            + instruction
            + "\"?"
            + YES_OR_NO;
    return Answer.of(prompts(text, question).anyMatch(conversation::agrees));
  }

  private Answer match(String instruction, String left, String right) {
    String claim =
        RELATION.matcher(instruction).lookingAt()
            ? "\"%s\" %s \"%s\"".formatted(left, instruction, right)
            : "\"%s\" and \"%s\" %s".formatted(left, right, instruction);
    String prompt = "Is it true that " + claim + "?" + YES_OR_NO;
    checkLength("a pair of texts", prompt, FlanT5.MOST_TOKENS);
    return Answer.of(conversation.agrees(prompt));
  }

  /** More labels than a prompt holds meet in heats, whose winners meet again. */
  private Answer classify(Question.Classify question, String text) {
    // Sorted, because the store takes the labels' order to be immaterial.
    List<Label> running =
        question.labels().stream().sorted(Comparator.comparing(Label::name)).toList();
    while (running.size() > 1) {
      running =
          heats(running).stream().map(heat -> winner(heat, question.instruction(), text)).toList();
    }
    return running.isEmpty() ? Answer.NONE : new Answer.Value(running.get(0).name());
  }

  private List<List<Label>> heats(List<Label> labels) {
    int longest = 1;
    for (Label label : labels) {
      checkReadable(option(label));
      longest =
          Math.max(
              longest, checkLength("a label and its description", option(label), LABEL_TOKENS));
    }
    return Lists.partition(labels, Math.min(HEAT_LABELS, HEAT_TOKENS / longest));
  }

  /** The label that most passages choose. */
  private Label winner(List<Label> heat, String aspect, String text) {
    if (heat.size() == 1) {
      return heat.get(0);
    }
    List<String> options = heat.stream().map(Judge::option).toList();
    String subject = aspect.isEmpty() ? "the text above" : aspect + " in the text above";
    String question =
        "Which of these best describes "
            + subject
            + "?\n\nOPTIONS:\n- "
            + String.join("\n- ", options);
    List<Integer> votes =
        prompts(text, question).map(prompt -> conversation.choose(prompt, options)).toList();
    return heat.get(
        Collections.max(
            votes, Comparator.comparingInt(vote -> Collections.frequency(votes, vote))));
  }

  private static String option(Label label) {
    return label.description().isEmpty() ? label.name() : label.name() + ": " + label.description();
  }

  private Answer extract(Question.Extract extract, String text) {
    String wanted = extract.instruction().strip();
    boolean isQuestion = wanted.endsWith("?");
    if (extract.type() == ValueType.BOOLEAN) {
      String question =
          isQuestion ? wanted : "Based on the paragraph above can we conclude " + wanted + "?";
      return new Answer.Value(
          Boolean.toString(prompts(text, question + YES_OR_NO).anyMatch(conversation::agrees)));
    }
    // These words help it to find a name, but make it take any number for the one wanted.
    String where = extract.type() == ValueType.VARCHAR ? " mentioned in the text" : "";
    String question =
        (isQuestion ? wanted : "What is " + wanted + where + "?")
            + " (If the question is unanswerable, say \""
            + NO_VALUE
            + "\")";
    return prompts(text, question)
        .map(prompt -> value(conversation.complete(prompt), extract.type(), text))
        .filter(answer -> !answer.equals(Answer.NONE))
        .findFirst()
        .orElse(Answer.NONE);
  }

  private static Answer value(String reply, ValueType type, String text) {
    boolean declined = reply.isEmpty() || reply.equalsIgnoreCase(NO_VALUE);
    if (declined || (type != ValueType.VARCHAR && !TypedValues.isNumeric(reply))) {
      return Answer.NONE;
    }
    // The model often loses capitals, which the text still has.
    Matcher quoted =
        Pattern.compile(Pattern.quote(reply), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
            .matcher(text);
    String spelling = !text.contains(reply) && quoted.find() ? quoted.group() : reply;
    return new Answer.Value(
        TypedValues.read(spelling, type)
            .orElseThrow(
                () -> new Unanswerable("answered '" + reply + "', which is not of type " + type)));
  }

  /** The question after each passage of the text. */
  private Stream<String> prompts(String text, String question) {
    UnaryOperator<String> prompt = passage -> passage + "\n\n" + question;
    return Passages.of(
            text, passage -> conversation.length(prompt.apply(passage)) <= FlanT5.MOST_TOKENS)
        .stream()
        .map(prompt);
  }

  private int checkLength(String what, String text, int mostTokens) {
    int tokens = conversation.length(text);
    if (tokens > mostTokens) {
      throw new Unanswerable("takes at most " + mostTokens + " tokens for " + what);
    }
    return tokens;
  }

  /** Other scripts reach the model as blanks, about which it would still say yes or no. */
  private static void checkReadable(String text) {
    if (text.length() > LONGEST_TEXT) {
      throw new Unanswerable(
          String.format(Locale.ROOT, "reads texts of at most %,d characters", LONGEST_TEXT));
    }
    int latinLead =
        text.codePoints()
            .filter(Character::isLetter)
            .map(
                letter ->
                    Character.UnicodeScript.of(letter) == Character.UnicodeScript.LATIN ? 1 : -1)
            .sum();
    if (latinLead < 0) {
      throw new Unanswerable("reads only the Latin script");
    }
  }
}
