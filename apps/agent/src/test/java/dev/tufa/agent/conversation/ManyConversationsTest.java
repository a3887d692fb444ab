package dev.tufa.agent.conversation;

import static dev.tufa.agent.ScriptedSpeaker.query;
import static dev.tufa.agent.ScriptedSpeaker.say;
import static dev.tufa.agent.conversation.Listener.DEAF;
import static dev.tufa.agent.conversation.Shop.all;
import static dev.tufa.agent.conversation.Shop.deciding;
import static dev.tufa.agent.conversation.Shop.kinds;
import static dev.tufa.agent.event.Approval.ALWAYS;
import static dev.tufa.agent.event.Approval.CHANGES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.agent.Agent;
import dev.tufa.agent.ScriptedSpeaker;
import dev.tufa.agent.event.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ManyConversationsTest extends ShopFixture {
  private static final int MANY = 100;

  @Test
  void aHundredAtOnceKeepTheirOwnHistoriesApprovalsAndResults() throws Exception {
    var together = new CountDownLatch(MANY);
    speaker.otherwise(
        heard -> {
          String name = heard.fromUser().get(0);
          ScriptedSpeaker.Turn turn =
              switch (heard.history().size()) {
                case 2 ->
                    query(
                        "SELECT '%s' AS name FROM tickets a, tickets b, tickets c, tickets d, tickets e"
                            .formatted(name));
                case 4 -> query("SELECT DISTINCT name FROM results.result_1");
                default -> say(heard.last());
              };
          together.countDown();
          Uninterruptibles.awaitUninterruptibly(together);
          return turn.reply(heard);
        });
    Agent agent = agent();
    List<Callable<Conversation>> askers = new ArrayList<>();
    for (int i = 0; i < MANY; i++) {
      String name = "asker-" + i;
      boolean approved = i % 4 != 0;
      askers.add(
          () -> {
            Conversation conversation = agent.start();
            conversation.ask(name, ALWAYS, deciding(conversation, approved, name));
            return conversation;
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(MANY);
    List<Future<Conversation>> ended = threads.invokeAll(askers);
    threads.shutdown();

    for (int i = 0; i < MANY; i++) {
      Conversation conversation = ended.get(i).get();
      assertThat(all(conversation, Event.Answered.class).get(0).text())
          .contains(
              i % 4 == 0 ? "reason: asker-%d\"".formatted(i) : "[[\"asker-%d\"]]".formatted(i));
      assertThat(conversation.events(0).toString()).doesNotContainPattern("asker-(?!" + i + "\\b)");
    }
    assertThat(agent.conversations()).hasSize(MANY);
  }

  @Test
  void oneThreadDrivesAConversationAtATime() {
    Conversation conversation = start();
    speaker.then(
        heard -> {
          Conversation same = agent().find(conversation.id()).orElseThrow();
          assertThat(same.status()).isEqualTo(Status.RUNNING);
          assertThatThrownBy(() -> same.ask("Me too.", CHANGES, DEAF))
              .hasMessageContaining("already answering");
          assertThatThrownBy(conversation::delete).hasMessageContaining("already answering");
          return say("First.").reply(heard);
        });
    conversation.ask("Me first.", CHANGES, DEAF);

    assertThat(kinds(conversation)).containsExactly("asked", "recalled", "turn", "answered");
  }
}
