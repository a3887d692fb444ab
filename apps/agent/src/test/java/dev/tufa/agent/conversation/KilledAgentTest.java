package dev.tufa.agent.conversation;

import static dev.tufa.agent.ScriptedSpeaker.change;
import static dev.tufa.agent.ScriptedSpeaker.query;
import static dev.tufa.agent.ScriptedSpeaker.say;
import static dev.tufa.agent.conversation.Listener.DEAF;
import static dev.tufa.agent.conversation.Shop.REFUNDS;
import static dev.tufa.agent.conversation.Shop.SAVE;
import static dev.tufa.agent.conversation.Shop.all;
import static dev.tufa.agent.conversation.Shop.deciding;
import static dev.tufa.agent.event.Approval.CHANGES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.agent.ScriptedSpeaker;
import dev.tufa.agent.event.Event;
import dev.tufa.agent.event.Events;
import dev.tufa.agent.event.Evidence;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class KilledAgentTest extends ShopFixture {
  /** Asks in the folder that it is given, and hangs once the change has an event of this kind. */
  static final class Child {
    private Child() {}

    public static void main(String[] arguments) {
      var script = new ScriptedSpeaker().then(query(REFUNDS), change(SAVE));
      Conversation conversation = new Shop(Path.of(arguments[0])).agent(script).start();
      conversation.ask(
          "Count the refunds, and save the ids.",
          CHANGES,
          logged -> {
            var json = Events.json(logged);
            if (json.path("kind").asText().equals(arguments[1])
                && json.path("change").asBoolean()) {
              System.out.println("ready " + conversation.id());
              Uninterruptibles.awaitUninterruptibly(new CountDownLatch(1));
            }
            deciding(conversation, true, "").event(logged);
          });
    }
  }

  @Test
  void aPendingApprovalIsAskedAgainAndNothingIsPaidForTwice() throws IOException {
    Conversation conversation = killedAt("held");
    assertThat(shop.changed()).isFalse();
    speaker.then(say("One, and saved."));
    Event.Ending ending = conversation.resume(deciding(conversation, true, "")).orElseThrow();

    assertThat(speaker.heard()).hasSize(1);
    assertThat(ending.evidence().statements())
        .extracting(Evidence.Statement::sql)
        .containsExactly(REFUNDS, SAVE);
    assertThat(ending.evidence().steps()).isEqualTo(3);
    assertThat(all(conversation, Event.Started.class)).hasSize(2);
    assertThat(shop.changed()).isTrue();
  }

  @Test
  void aChangeThatHadStartedIsNotRunAgain() throws IOException {
    Conversation conversation = killedAt("started");
    speaker.then(say("I cannot tell."));
    conversation.resume(DEAF);

    assertThat(told(0)).contains("may or may not");
    assertThat(shop.changed()).isFalse();
  }

  private Conversation killedAt(String kind) throws IOException {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + home,
                "-cp",
                System.getProperty("java.class.path"),
                Child.class.getName(),
                home.toString(),
                kind)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    Conversation conversation;
    try {
      String ready = child.inputReader(UTF_8).readLine();
      assertThat(ready).startsWith("ready ");
      Conversation live = agent().find(ready.substring("ready ".length())).orElseThrow();
      assertThat(live.status()).isEqualTo(Status.RUNNING);
      assertThatThrownBy(() -> live.resume(DEAF)).hasMessageContaining("already answering");
      assertThat(live.stop()).isFalse();
      conversation = live;
    } finally {
      child.destroyForcibly().onExit().join();
    }
    assertThat(conversation.status()).isEqualTo(Status.INTERRUPTED);
    return conversation;
  }
}
