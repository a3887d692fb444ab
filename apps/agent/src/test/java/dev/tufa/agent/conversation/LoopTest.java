package dev.tufa.agent.conversation;

import static dev.tufa.agent.ScriptedSpeaker.call;
import static dev.tufa.agent.ScriptedSpeaker.change;
import static dev.tufa.agent.ScriptedSpeaker.query;
import static dev.tufa.agent.ScriptedSpeaker.say;
import static dev.tufa.agent.conversation.Listener.DEAF;
import static dev.tufa.agent.conversation.Shop.REFUNDS;
import static dev.tufa.agent.conversation.Shop.SAVE;
import static dev.tufa.agent.conversation.Shop.all;
import static dev.tufa.agent.conversation.Shop.cause;
import static dev.tufa.agent.conversation.Shop.outcomes;
import static dev.tufa.agent.event.Approval.CHANGES;
import static dev.tufa.agent.event.Approval.NEVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.data.message.AiMessage;
import dev.tufa.agent.Agent;
import dev.tufa.agent.ScriptedSpeaker;
import dev.tufa.agent.event.Event;
import dev.tufa.agent.event.Events;
import dev.tufa.agent.event.Evidence;
import dev.tufa.agent.event.Logged;
import dev.tufa.agent.tool.Outcome;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.store.Memories;
import dev.tufa.models.talk.Speech;
import dev.tufa.wiring.Parts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LoopTest extends ShopFixture {
  @Test
  void anAnswerCarriesWhatRanAndNotWhatTheModelClaims() {
    speaker.then(
        query("SELECT nothing FROM tickets"),
        query(REFUNDS),
        say("One. I ran SELECT 42 for free."));
    Conversation conversation = start();
    List<Logged> heard = new ArrayList<>();
    var words = new StringBuilder();
    Event.Ending ending =
        conversation.ask(
            "How many refunds?",
            CHANGES,
            new Listener() {
              @Override
              public void event(Logged logged) {
                heard.add(logged);
              }

              @Override
              public void words(String piece) {
                words.append(piece);
              }
            });

    assertThat(((Event.Answered) ending).text())
        .isEqualTo("One. I ran SELECT 42 for free.")
        .isEqualTo(words.toString());
    Evidence evidence = ending.evidence();
    assertThat(evidence.statements()).extracting(Evidence.Statement::sql).containsExactly(REFUNDS);
    assertThat(evidence.promises()).containsExactly("exact");
    long queried = outcomes(conversation).get(1).bill().tokens();
    assertThat(queried).isPositive();
    assertThat(evidence.bill().tokens()).isEqualTo(3 * ScriptedSpeaker.USAGE.total() + queried);
    assertThat(conversation.events(0)).isEqualTo(heard);
    assertThat(conversation.events(heard.size() - 1))
        .extracting(Logged::event)
        .containsExactly(ending);
  }

  @Test
  void mistakesGoBackToTheModel() {
    speaker.then(
        call("query", "{\"sql\": "),
        call("shell", "{}"),
        query("SELECT bodi FROM tickets"),
        say("Sorry."));

    assertThat(start().ask("Well?", CHANGES, DEAF)).isInstanceOf(Event.Answered.class);
    assertThat(told(1)).contains("not valid JSON");
    assertThat(told(2)).contains("no tool 'shell'");
    assertThat(told(3)).contains("error", "bodi");
    var malformed = (AiMessage) speaker.heard().get(1).history().get(2);
    assertThat(malformed.toolExecutionRequests().get(0).arguments()).isEqualTo("{}");
  }

  @Test
  void aReplyThatIsCutOffIsNeitherRunNorAnAnswer() {
    speaker.then(
        heard -> new Speech(change(SAVE).reply(heard).message(), Usage.NONE, true),
        heard -> new Speech(AiMessage.from("There are 1"), Usage.NONE, true),
        say("There are 12."));

    assertThat(((Event.Answered) start().ask("Well?", NEVER, DEAF)).text())
        .isEqualTo("There are 12.");
    assertThat(List.of(told(1), told(2))).allMatch(text -> text.contains("cut off"));
    assertThat(shop.changed()).isFalse();
  }

  @Test
  void aConversationGoesOnAfterAProvidersFaultAndInAnotherAgent() {
    var signed = AiMessage.builder().text("Three.").attributes(Map.of("signature", "abc")).build();
    speaker.then(
        heard -> new Speech(signed, Usage.NONE, false),
        heard -> {
          throw new TufaException(ErrorCode.MODEL_QUOTA, "The quota is spent.");
        },
        say("Fine."));
    Conversation first = start();
    first.ask("How many?", CHANGES, DEAF);
    assertThat(((Event.Failed) first.ask("Why?", CHANGES, DEAF)).message())
        .isEqualTo("The quota is spent.");

    Agent other = agent();
    assertThat(other.conversations()).extracting(Heading::title).containsExactly("How many?");
    assertThat(other.find(first.id()).orElseThrow().ask("Again?", CHANGES, DEAF).evidence().steps())
        .isEqualTo(1);
    assertThat(speaker.heard().get(2).fromUser()).containsExactly("How many?", "Why?", "Again?");
    assertThat(speaker.heard().get(2).history()).contains(signed);

    first.delete();
    assertThat(other.find(first.id())).isEmpty();
  }

  @Test
  void theLogCanBeQueriedAndItsCostsAddUp() {
    speaker.then(query(REFUNDS), say("One."));
    Conversation conversation = start();
    long tokens = conversation.ask("Refunds?", CHANGES, DEAF).evidence().bill().tokens();
    speaker.then(
        query(
            "SELECT SUM(tokens), MAX(sql) FROM tufa.events WHERE conversation = '%s'"
                .formatted(conversation.id())),
        say("So much."));
    start().ask("What did it cost?", CHANGES, DEAF);

    assertThat(told(3)).contains("[" + tokens + ",", REFUNDS);
  }

  @Test
  void forSqlAloneTheCatalogIsReadAndNoStatementRuns() {
    shop.llm.means(
        "asks for a refund",
        text -> {
          throw new AssertionError("asked");
        });
    speaker.then(
        call("catalog", "{}"),
        change(SAVE),
        call("remember", Map.of("kind", "quirk", "text", "Odd.")),
        query("SET mode = fast"),
        query("SELECT bodi FROM tickets"),
        query(REFUNDS),
        say("Here it is."));
    Conversation conversation = start();
    var answered =
        (Event.Answered) conversation.ask(new Event.Asked("Refunds?", NEVER, true), DEAF);

    assertThat(answered.text()).isEqualTo(REFUNDS);
    assertThat(answered.evidence().statements())
        .extracting(Evidence.Statement::sql)
        .containsExactly(REFUNDS);
    assertThat(told(1)).contains("tickets");
    assertThat(outcomes(conversation))
        .extracting(Outcome::failed)
        .containsExactly(false, false, true, true, true, false);
    assertThat(all(conversation, Event.Started.class))
        .extracting(Event.Started::tool)
        .containsExactly("catalog");
    assertThat(shop.changed()).isFalse();

    speaker.then(say("I would rather not."));
    assertThat(cause(conversation.ask(new Event.Asked("More?", NEVER, true), DEAF)))
        .isEqualTo(Event.Cause.ERROR);
  }

  @Test
  void theNearestMemoriesAreRecalledAsData() {
    try (Parts parts = shop.parts()) {
      for (int i = 0; i < 20; i++) {
        String text =
            i == 7 ? "A loyal customer has five orders" : "Column c%d holds cents".formatted(i);
        parts.memories().add(Memories.Kind.DEFINITION, text, Optional.empty(), Optional.empty());
      }
    }
    speaker.then(say("Nobody."));
    Conversation conversation = start();
    conversation.ask("Who is a loyal customer?", CHANGES, DEAF);

    var memories = all(conversation, Event.Recalled.class).get(0).memories();
    assertThat(memories).hasSize(8);
    assertThat(memories.get(0).text()).contains("five orders");
    var heard = speaker.heard().get(0);
    assertThat(heard.history())
        .filteredOn(message -> message.toString().contains("five orders"))
        .singleElement()
        .isInstanceOf(AiMessage.class);
  }

  @Test
  void aBlankQuestionAndTheEmbeddedModelLeaveNothingBehind() {
    try (Agent agent = shop.agentWithEmbeddedModel()) {
      assertThatThrownBy(() -> agent.start().ask(" ", CHANGES, DEAF)).hasMessageContaining("empty");
      assertThatThrownBy(() -> agent.start().ask("Well?", CHANGES, DEAF))
          .hasMessageContaining("embedded");
      assertThat(agent.conversations()).isEmpty();
    }
  }

  @Test
  void anEventFromANewerVersionIsRefused() {
    String newer = Events.json(new Event.Asked("Well?", CHANGES)).put("version", 2).toString();

    assertThatThrownBy(() -> Events.read(newer)).hasMessageContaining("Upgrade");
  }
}
