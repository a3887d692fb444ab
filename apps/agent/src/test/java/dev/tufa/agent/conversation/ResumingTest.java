package dev.tufa.agent.conversation;

import static dev.tufa.agent.ScriptedSpeaker.change;
import static dev.tufa.agent.ScriptedSpeaker.query;
import static dev.tufa.agent.ScriptedSpeaker.say;
import static dev.tufa.agent.conversation.Listener.DEAF;
import static dev.tufa.agent.conversation.Shop.COUNT;
import static dev.tufa.agent.conversation.Shop.SAVE;
import static dev.tufa.agent.conversation.Shop.all;
import static dev.tufa.agent.conversation.Shop.deciding;
import static dev.tufa.agent.conversation.Shop.kinds;
import static dev.tufa.agent.event.Approval.ALWAYS;
import static dev.tufa.agent.event.Approval.CHANGES;
import static dev.tufa.agent.event.Approval.NEVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.agent.Agent;
import dev.tufa.agent.event.Approval;
import dev.tufa.agent.event.Event;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A listener that throws leaves the log as a crash at that event would. */
class ResumingTest extends ShopFixture {
  private static final class Crash extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  @Test
  void aCrashAtAnyEventPaysForNoTurnTwice() {
    Agent agent = agent();
    speaker.otherwise(heard -> (heard.afterResult() ? say("Three.") : query(COUNT)).reply(heard));
    List<String> whole =
        List.of("asked", "recalled", "turn", "held", "decided", "started", "result", "turn");
    for (int last = 1; last <= whole.size(); last++) {
      int before = speaker.heard().size();
      Conversation conversation = crashed(agent, ALWAYS, last);
      assertThat(kinds(conversation)).isEqualTo(whole.subList(0, last));

      Event.Ending ending = conversation.resume(deciding(conversation, true, "")).orElseThrow();
      assertThat(((Event.Answered) ending).text()).isEqualTo("Three.");
      assertThat(ending.evidence().statements()).hasSize(1);
      assertThat(speaker.heard()).hasSize(before + 2);
      assertThat(kinds(conversation)).containsOnlyOnce("held", "decided", "result");
      assertThat(conversation.resume(DEAF)).isEmpty();
    }
  }

  @Test
  void aChangeThatHadStartedIsRepeatedOnlyIfAPersonSaysSo() {
    speaker.then(change(SAVE), change(SAVE), say("Left alone."));
    Conversation conversation = crashed(agent(), NEVER, 4);
    assertThat(kinds(conversation)).endsWith("started");
    conversation.resume(deciding(conversation, false, ""));

    assertThat(told(1)).contains("may or may not");
    assertThat(all(conversation, Event.Held.class).get(0).shown()).contains("interrupted", SAVE);
    assertThat(shop.changed()).isFalse();
  }

  @Test
  void aCallThatTheLogAlteredIsNotRun() {
    String sql = "SELECT LENGTH('https://example.test/?token=abcdefg') AS n";
    speaker.then(query(sql), query(sql), query("SELECT '***' AS stars"), say("Done."));
    Conversation conversation = crashed(agent(), NEVER, 3);

    conversation.resume(DEAF);

    assertThat(told(1)).contains("did not run").doesNotContain("rows");
    assertThat(told(2)).contains("[[35]]");
    assertThat(told(3)).contains("[[\"***\"]]");
  }

  @Test
  void anInterruptedQuestionGivesWayToAStopOrAnotherQuestion() {
    Agent agent = agent();
    speaker.then(change(SAVE), change(SAVE), say("Hello."));
    Conversation stopped = crashed(agent, CHANGES, 4);
    Conversation asked = crashed(agent, CHANGES, 5);
    stopped.stop();
    asked.ask("Hello.", CHANGES, DEAF);

    assertThat(kinds(stopped)).endsWith("held", "result", "failed");
    assertThat(kinds(asked))
        .containsSequence("decided", "result", "failed", "asked")
        .endsWith("answered");
    assertThat(shop.changed()).isFalse();
  }

  private static Conversation crashed(Agent agent, Approval mode, int last) {
    Conversation conversation = agent.start();
    Listener crashing =
        logged -> {
          if (logged.sequence() == last) {
            throw new Crash();
          }
          deciding(conversation, true, "").event(logged);
        };
    assertThatThrownBy(() -> conversation.ask("Well?", mode, crashing)).isInstanceOf(Crash.class);
    assertThat(conversation.status()).isEqualTo(Status.INTERRUPTED);
    return conversation;
  }
}
