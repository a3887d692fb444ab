package dev.tufa.models.embedded;

import static java.util.stream.Collectors.joining;

import dev.tufa.core.question.Answer;

/** Has the embedded model write a few words of its own. */
final class Author {
  private static final int SUMMARY_TOKENS = 48;
  private static final int NAME_TOKENS = 10;
  private static final int REPLY_TOKENS = 128;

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

  Answer groupName(String aspect, String examples) {
    String subject = aspect.isBlank() ? "the topic" : aspect;
    return answer(
        conversation.complete(
            examples
                + "\n\nWhat is "
                + subject
                + " of the texts above? Answer in two or three words.",
            NAME_TOKENS));
  }

  Answer reply(String prompt) {
    conversation.checkLength("a prompt", prompt, FlanT5.MOST_TOKENS);
    return answer(conversation.complete(prompt, REPLY_TOKENS));
  }

  private static Answer answer(String words) {
    return words.isBlank() ? Answer.NONE : new Answer.Value(words.strip());
  }
}
