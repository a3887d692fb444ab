package dev.tufa.models.embedded;

import static dev.tufa.models.embedded.Conversation.YES_OR_NO;

import com.google.common.collect.Lists;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.Template;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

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
  // A prompt's time grows with its length, and a text's start usually shows what it is about.
  private static final int OPENING_TOKENS = 256;
  private static final int OPENING_CHARACTERS = 2_000;

  /** An instruction such as "is a part of" or "cites" goes between its two texts. */
  private static final Pattern RELATION = Pattern.compile("(?i)[a-z]*[a-rt-z]s\\b");

  private final Conversation conversation;

  Judge(Conversation conversation) {
    this.conversation = conversation;
  }

  /** The answer about one text, or for a match about two. */
  Answer answer(Question question, List<String> texts) {
    // These only help a statement along, so it loses nothing if they go unanswered.
    boolean optional = question instanceof Question.Lean || question instanceof Question.NameGroup;
    List<String> read = optional ? List.of(opening(texts.get(0))) : texts;
    try {
      checkReadable(question.instruction());
      conversation.checkLength("an instruction", question.instruction(), INSTRUCTION_TOKENS);
      read.forEach(Judge::checkReadable);
      read.forEach(this::checkNotOnlySymbols);
      return question instanceof Question.Match
          ? match(question.instruction(), read.get(0), read.get(1))
          : answer(question, read.get(0));
    } catch (Unanswerable e) {
      return optional ? Answer.NONE : new Answer.Failed(String.valueOf(e.getMessage()), true);
    }
  }

  private Answer answer(Question question, String text) {
    String instruction = question.instruction();
    if (question instanceof Question.Filter) {
      return Answer.of(
          conversation
              .prompts(text, passage -> filter(instruction, passage))
              .anyMatch(conversation::agrees));
    } else if (question instanceof Question.Lean) {
      return lean(instruction, text);
    } else if (question instanceof Question.Classify classify) {
      return classify(classify, text);
    } else if (question instanceof Question.Score) {
      return score(instruction, text);
    } else if (question instanceof Question.Extract extract) {
      return new Extractor(conversation).value(instruction, extract.type(), text);
    } else if (question instanceof Question.Structure structure) {
      return new Extractor(conversation).structure(instruction, structure.shape(), text);
    } else if (question instanceof Question.Summarize) {
      return new Author(conversation).summary(instruction, text);
    } else if (question instanceof Question.NameGroup) {
      return new Author(conversation).groupName(text);
    } else if (question instanceof Question.Complete) {
      return new Author(conversation).reply(text);
    }
    throw new IllegalArgumentException("There is no prompt for " + question);
  }

  private String opening(String text) {
    return conversation.opening(
        text.substring(0, Math.min(text.length(), OPENING_CHARACTERS)), OPENING_TOKENS);
  }

  private static String filter(String instruction, String passage) {
    return Template.isOne(instruction)
        ? filled(instruction, List.of(passage))
        : passage
            + "\n\nBased on the paragraph above can we conclude that \"This text "
            + instruction
            + "\"?"
            + YES_OR_NO;
  }

  /** This prompt is shorter than the filter's, and so faster, and ranks texts about as well. */
  private Answer lean(String instruction, String opening) {
    String prompt =
        Template.isOne(instruction)
            ? filled(instruction, List.of(opening))
            : opening + "\n\nIs it true that this text " + instruction + "?";
    conversation.checkLength("a filled template", prompt, FlanT5.MOST_TOKENS);
    return new Answer.Value(Double.toString(conversation.chanceOfYes(prompt)));
  }

  private Answer match(String instruction, String left, String right) {
    String prompt;
    if (Template.isOne(instruction)) {
      prompt = filled(instruction, List.of(left, right));
    } else if (RELATION.matcher(instruction).lookingAt()) {
      prompt = claim("\"%s\" %s \"%s\"".formatted(left, instruction, right));
    } else {
      prompt = claim("\"%s\" and \"%s\" %s".formatted(left, right, instruction));
    }
    conversation.checkLength("a pair of texts", prompt, FlanT5.MOST_TOKENS);
    return Answer.of(conversation.agrees(prompt));
  }

  /** A template is a question already, or else a claim. */
  private static String filled(String template, List<String> texts) {
    String filled = Template.fill(template, texts.stream().map(text -> '"' + text + '"').toList());
    return template.contains("?") ? filled + YES_OR_NO : claim(filled);
  }

  private static String claim(String claim) {
    return "Is it true that " + claim + "?" + YES_OR_NO;
  }

  /** The chance of "very much" against "not at all", averaged over the passages. */
  private Answer score(String instruction, String text) {
    String question =
        "Based on the text above, " + instruction + "?\n\nOPTIONS:\n- very much\n- not at all";
    double score =
        conversation
            .prompts(text, question)
            .mapToDouble(prompt -> conversation.chances(prompt, List.of("very", "not"))[0])
            .average()
            .orElseThrow();
    return new Answer.Value(Double.toString(score));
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
              longest,
              conversation.checkLength("a label and its description", option(label), LABEL_TOKENS));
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
        conversation
            .prompts(text, question)
            .map(prompt -> conversation.choose(prompt, options))
            .toList();
    return heat.get(
        Collections.max(
            votes, Comparator.comparingInt(vote -> Collections.frequency(votes, vote))));
  }

  private static String option(Label label) {
    return label.description().isEmpty() ? label.name() : label.name() + ": " + label.description();
  }

  /** Emoji reach the model as blanks too, so it would give all such texts one answer. */
  private void checkNotOnlySymbols(String text) {
    if (text.codePoints().noneMatch(Character::isLetterOrDigit) && !conversation.canSpell(text)) {
      throw new Unanswerable("cannot read a text of emoji or symbols alone");
    }
  }

  /** Other scripts reach the model as blanks, about which it would still say yes or no. */
  static void checkReadable(String text) {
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
