package dev.tufa.models.embedded;

import static java.util.stream.Collectors.joining;

import dev.tufa.core.question.Answer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Has the embedded model write a few words of its own. */
final class Author {
  private static final int SUMMARY_TOKENS = 48;
  private static final int NAME_TOKENS = 10;
  private static final int REPLY_TOKENS = 128;
  private static final Pattern WORD = Pattern.compile("\\p{L}{3,}");

  private final Conversation conversation;

  Author(Conversation conversation) {
    this.conversation = conversation;
  }

  /** A sentence or so for each passage, so that none is left out. */
  Answer summary(String instruction, String text) {
    String wish = instruction.isBlank() ? "" : ": " + instruction;
    return answer(
        conversation
            .prompts(text, "Summarize the text above" + wish)
            .map(prompt -> conversation.compose(prompt, SUMMARY_TOKENS))
            .distinct()
            .collect(joining(" ")));
  }

  /** The model often names just the first example, so a name needs a word that two of them have. */
  Answer groupName(String examples) {
    String name =
        conversation.complete(
            examples + "\n\nWhat is the topic of the texts above? Answer in two or three words.",
            NAME_TOKENS);
    boolean shared =
        WORD.matcher(name.toLowerCase(Locale.ROOT))
            .results()
            .anyMatch(
                word ->
                    examples
                            .toLowerCase(Locale.ROOT)
                            .lines()
                            .filter(line -> line.contains(word.group()))
                            .count()
                        > 1);
    return shared ? answer(name) : Answer.NONE;
  }

  Answer reply(String prompt) {
    conversation.checkLength("a prompt", prompt, FlanT5.MOST_TOKENS);
    return answer(conversation.complete(prompt, REPLY_TOKENS));
  }

  private static Answer answer(String words) {
    return words.isBlank() ? Answer.NONE : new Answer.Value(words.strip());
  }
}
