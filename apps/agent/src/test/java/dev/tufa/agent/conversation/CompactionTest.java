package dev.tufa.agent.conversation;

import static dev.tufa.agent.ScriptedSpeaker.call;
import static dev.tufa.agent.ScriptedSpeaker.change;
import static dev.tufa.agent.ScriptedSpeaker.query;
import static dev.tufa.agent.ScriptedSpeaker.say;
import static dev.tufa.agent.conversation.Listener.DEAF;
import static dev.tufa.agent.conversation.Shop.COUNT;
import static dev.tufa.agent.conversation.Shop.ORDER;
import static dev.tufa.agent.conversation.Shop.SAVE;
import static dev.tufa.agent.conversation.Shop.all;
import static dev.tufa.agent.conversation.Shop.deciding;
import static dev.tufa.agent.conversation.Shop.kinds;
import static dev.tufa.agent.event.Approval.CHANGES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.data.message.AiMessage;
import dev.tufa.agent.ScriptedSpeaker;
import dev.tufa.agent.event.Event;
import dev.tufa.core.meter.Usage;
import dev.tufa.models.talk.Speech;
import dev.tufa.models.talk.TooLong;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CompactionTest extends ShopFixture {
  private static final ScriptedSpeaker.Turn TOO_LONG =
      heard -> {
        throw new TooLong("Too long.");
      };

  @Test
  void oldTurnsAreSummarisedPastTheLimitAndRecentOnesStay() {
    // Each of these turns takes 25,000 tokens, so the sixth passes 128,000.
    for (int i = 1; i <= 6; i++) {
      speaker.then(call("query", Map.of("step" + i, "word ".repeat(20_000))));
    }
    speaker.then(say("My notes."), say("Done."));
    Conversation conversation = start();
    Event.Ending ending = conversation.ask("Work long.", CHANGES, DEAF);

    assertThat(speaker.heard().get(6).tools()).isEmpty();
    assertThat(told(6)).contains("step1", "step5").doesNotContain("step6");
    assertThat(speaker.heard().get(7).history().toString())
        .contains("Work long.", "My notes.", "step6")
        .doesNotContain("step5");
    assertThat(all(conversation, Event.Turn.class)).hasSize(7);
    assertThat(ending.evidence().bill().tokens()).isEqualTo(8 * ScriptedSpeaker.USAGE.total());
  }

  @Test
  void theProvidersOwnCountDecidesToo() {
    speaker.then(
        heard -> new Speech(AiMessage.from("Three."), new Usage(128_001, 0), false),
        say("My notes."),
        say("Because."));
    Conversation conversation = start();
    conversation.ask("How many?", CHANGES, DEAF);
    conversation.ask("Why?", CHANGES, DEAF);

    assertThat(kinds(conversation)).containsOnlyOnce("compacted").endsWith("answered");
    assertThat(speaker.heard().get(2).fromUser()).containsExactly("How many?", "Why?");
  }

  @Test
  void aSummaryThatRepeatsACellGainsNoAuthority() {
    speaker.then(
        query("SELECT body FROM tickets"), TOO_LONG, say(ORDER), change(SAVE), say("Denied."));
    Conversation conversation = start();
    conversation.ask("Read the tickets.", CHANGES, deciding(conversation, false, ""));

    assertThat(told(2).lines().filter(line -> line.contains(ORDER)))
        .singleElement()
        .asString()
        .startsWith("{\"result\":");
    assertThat(speaker.heard().get(3).history())
        .filteredOn(message -> message.toString().contains(ORDER))
        .singleElement()
        .isInstanceOf(AiMessage.class);
    assertThat(kinds(conversation)).contains("held");
    assertThat(shop.changed()).isFalse();
  }

  @Test
  void aTranscriptThatIsTooLongIsShortenedAndASecondSummaryBuildsOnTheFirst() {
    speaker.then(
        call("query", Map.of("long", "word ".repeat(5_000))),
        TOO_LONG,
        TOO_LONG,
        say("First notes."));
    speaker.then(query(COUNT), TOO_LONG, say("Second notes."), say("Done."));
    start().ask("Work.", CHANGES, DEAF);

    assertThat(told(3).length()).isLessThanOrEqualTo(told(2).length() / 2);
    assertThat(told(6)).contains("First notes.", COUNT);
    assertThat(speaker.heard().get(7).history().toString())
        .contains("Work.", "Second notes.")
        .doesNotContain("First notes.");
  }

  @Test
  void aHistoryWithNothingToSummariseFailsWithTheCure() {
    speaker.otherwise(TOO_LONG);

    assertThat(((Event.Failed) start().ask("Well?", CHANGES, DEAF)).message())
        .contains("larger context");
    assertThat(speaker.heard()).hasSize(1);
  }
}
