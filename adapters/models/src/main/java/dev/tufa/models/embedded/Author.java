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

  /** A sentence from each passage, so that none is left out. */
  Answer summary(String instruction, String text) {
    String question =
        "\n\nSummarize the text above" + (instruction.isBlank() ? "" : ": " + instruction);
    return answer(
        conversation
            .passages(text, passage -> passage + question)
            .map(passage -> quote(passage, question))
            .distinct()
            .collect(joining(" ")));
  }

  /** The model's own summary states things that no text does, so it only picks a sentence. */
  private String quote(String passage, String question) {
    String draft = conversation.draft(passage + question, SUMMARY_TOKENS);
    String sentence = Wording.closestSentence(draft, passage);
    String opening = conversation.opening(sentence, SUMMARY_TOKENS);
    return opening.equals(sentence) ? sentence : opening + "...";
  }

  /** The model often names just the first example, so a name needs words that two of them have. */
  Answer groupName(String examples) {
    String name =
        conversation.complete(
            examples + "\n\nWhat is the topic of the texts above? Answer in two or three words.",
            NAME_TOKENS);
    return Wording.isShared(name, examples) ? answer(name) : Answer.NONE;
  }

  Answer reply(String prompt) {
    conversation.checkLength("a prompt", prompt, FlanT5.MOST_TOKENS);
    return answer(conversation.complete(prompt, REPLY_TOKENS));
  }

  private static Answer answer(String words) {
    return words.isBlank() ? Answer.NONE : new Answer.Value(words.strip());
  }
}
