package dev.tufa.agent.conversation;

import static dev.tufa.agent.ScriptedSpeaker.call;
import static dev.tufa.agent.ScriptedSpeaker.change;
import static dev.tufa.agent.ScriptedSpeaker.hang;
import static dev.tufa.agent.ScriptedSpeaker.query;
import static dev.tufa.agent.ScriptedSpeaker.say;
import static dev.tufa.agent.conversation.Listener.DEAF;
import static dev.tufa.agent.conversation.Shop.COUNT;
import static dev.tufa.agent.conversation.Shop.REFUNDS;
import static dev.tufa.agent.conversation.Shop.SAVE;
import static dev.tufa.agent.conversation.Shop.cause;
import static dev.tufa.agent.conversation.Shop.outcomes;
import static dev.tufa.agent.event.Approval.CHANGES;
import static dev.tufa.agent.event.Approval.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.tufa.agent.Agent;
import dev.tufa.agent.ScriptedSpeaker;
import dev.tufa.agent.event.Event;
import dev.tufa.agent.tool.Outcome;
import dev.tufa.core.meter.Usage;
import dev.tufa.models.talk.Speech;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class LimitsTest extends ShopFixture {
  private static final Duration SHORT = Duration.ofMillis(50);
  private static final Duration LONG = Duration.ofHours(1);

  @Test
  void aQuestionEndsAfterAHundredSteps() {
    speaker.otherwise(call("query", "{}"));
    Event.Ending ending = start().ask("Go round.", CHANGES, DEAF);

    assertThat(cause(ending)).isEqualTo(Event.Cause.STEPS);
    assertThat(speaker.heard()).hasSize(100);
  }

  @Test
  void emptyRepliesEndItSooner() {
    speaker.otherwise(say(" "));

    assertThat(cause(start().ask("Well?", CHANGES, DEAF))).isEqualTo(Event.Cause.ERROR);
    assertThat(speaker.heard()).hasSize(3);
  }

  @Test
  void noTurnIsTakenThatTheBudgetCannotPayFor() {
    shop.with("budget", "25000");
    speaker.otherwise(costing(10_000, query(COUNT)));
    Event.Ending ending = start().ask("Count.", CHANGES, DEAF);

    assertThat(cause(ending)).isEqualTo(Event.Cause.BUDGET);
    assertThat(ending.evidence().bill().tokens()).isEqualTo(20_000);
    assertThat(ending.evidence().statements()).hasSize(2);
  }

  @Test
  void aQueryGetsOnlyWhatTheTurnsHaveLeftWhateverItsHint() {
    shop.with("budget", "10000");
    speaker.then(costing(9_990, query(REFUNDS.replace("SELECT", "SELECT /*+ budget(1000000) */"))));
    Conversation conversation = start();
    Event.Ending ending = conversation.ask("Refunds?", CHANGES, DEAF);

    assertThat(outcomes(conversation).get(0).error()).contains("10 tokens");
    assertThat(ending.evidence().bill().tokens()).isEqualTo(9_990);
  }

  @Test
  void turnsCountTowardsTheDailyBudget() {
    shop.with("daily_budget", "10000");
    speaker.then(costing(9_990, say("Hello.")));
    start().ask("Hello.", CHANGES, DEAF);

    assertThat(((Event.Failed) start().ask("Hello again.", CHANGES, DEAF)).message())
        .contains("daily_budget");
    assertThat(speaker.heard()).hasSize(1);
  }

  @Test
  void aTurnTimesOut() {
    speaker.then(hang(() -> {}));
    Conversation conversation = agent(new Limits(100, 128_000, SHORT, LONG, LONG)).start();

    assertThat(cause(conversation.ask("Well?", CHANGES, DEAF))).isEqualTo(Event.Cause.TIME);
  }

  @Test
  void aCallTimesOut() {
    var release = new CountDownLatch(1);
    shop.llm.means("asks for a refund", text -> await(release));
    speaker.then(query(REFUNDS));
    Conversation conversation = agent(new Limits(100, 128_000, LONG, SHORT, LONG)).start();
    Event.Ending ending = conversation.ask("Refunds?", CHANGES, DEAF);
    release.countDown();

    assertThat(cause(ending)).isEqualTo(Event.Cause.TIME);
    assertThat(outcomes(conversation).get(0).error()).contains("cancelled");
  }

  @Test
  void anApprovalTimesOutAndCannotBeGivenLater() {
    speaker.then(change(SAVE));
    Conversation conversation = agent(new Limits(100, 128_000, LONG, LONG, SHORT)).start();

    assertThat(cause(conversation.ask("Save.", CHANGES, DEAF))).isEqualTo(Event.Cause.TIME);
    assertThat(conversation.decide("call", true, "")).isFalse();
    assertThat(shop.changed()).isFalse();
  }

  @Test
  void stopEndsATurn() {
    Conversation conversation = start();
    speaker.then(hang(conversation::stop));

    assertStoppedAndUsable(conversation, conversation.ask("Well?", CHANGES, DEAF));
  }

  @Test
  void stopEndsAQueryAndTheCallsAfterIt() {
    Conversation conversation = start();
    var release = new CountDownLatch(1);
    shop.llm.means("asks for a refund", text -> conversation.stop() && await(release));
    speaker.then(
        heard -> {
          List<ToolExecutionRequest> both = new ArrayList<>();
          both.addAll(query(REFUNDS).reply(heard).message().toolExecutionRequests());
          both.addAll(change(SAVE).reply(heard).message().toolExecutionRequests());
          return new Speech(AiMessage.from(both), Usage.NONE, false);
        });
    Event.Ending ending = conversation.ask("Refunds?", NEVER, DEAF);
    release.countDown();

    assertThat(outcomes(conversation)).hasSize(2).allMatch(Outcome::failed);
    assertStoppedAndUsable(conversation, ending);
  }

  @Test
  void stopEndsAnApprovalFromAnotherThread() {
    speaker.then(change(SAVE));
    Conversation conversation = start();
    var ending = askUntilHeld(conversation);
    conversation.stop();

    assertStoppedAndUsable(conversation, ending.join());
  }

  @Test
  void closingTheAgentStopsItsQuestions() {
    speaker.then(change(SAVE));
    Agent agent = agent();
    Conversation conversation = agent.start();
    var ending = askUntilHeld(conversation);
    agent.close();

    assertStoppedAndUsable(agent().find(conversation.id()).orElseThrow(), ending.join());
  }

  private static CompletableFuture<Event.Ending> askUntilHeld(Conversation conversation) {
    var held = new CountDownLatch(1);
    Listener listener =
        logged -> {
          if (logged.event() instanceof Event.Held) {
            held.countDown();
          }
        };
    var ending = CompletableFuture.supplyAsync(() -> conversation.ask("Save.", CHANGES, listener));
    await(held);
    return ending;
  }

  private void assertStoppedAndUsable(Conversation conversation, Event.Ending ending) {
    assertThat(cause(ending)).isEqualTo(Event.Cause.STOPPED);
    assertThat(conversation.status()).isEqualTo(Status.IDLE);
    speaker.then(say("Here."));
    assertThat(conversation.ask("Still there?", CHANGES, DEAF)).isInstanceOf(Event.Answered.class);
    assertThat(shop.changed()).isFalse();
  }

  private static boolean await(CountDownLatch latch) {
    try {
      latch.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return true;
  }

  private static ScriptedSpeaker.Turn costing(long tokens, ScriptedSpeaker.Turn turn) {
    return heard -> new Speech(turn.reply(heard).message(), new Usage(tokens, 0), false);
  }
}
