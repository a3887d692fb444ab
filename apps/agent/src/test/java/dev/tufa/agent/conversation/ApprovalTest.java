package dev.tufa.agent.conversation;

import static dev.tufa.agent.ScriptedSpeaker.call;
import static dev.tufa.agent.ScriptedSpeaker.change;
import static dev.tufa.agent.ScriptedSpeaker.query;
import static dev.tufa.agent.ScriptedSpeaker.say;
import static dev.tufa.agent.conversation.Shop.COUNT;
import static dev.tufa.agent.conversation.Shop.ORDER;
import static dev.tufa.agent.conversation.Shop.SAVE;
import static dev.tufa.agent.conversation.Shop.all;
import static dev.tufa.agent.conversation.Shop.deciding;
import static dev.tufa.agent.conversation.Shop.kinds;
import static dev.tufa.agent.conversation.Shop.outcomes;
import static dev.tufa.agent.event.Approval.ALWAYS;
import static dev.tufa.agent.event.Approval.CHANGES;
import static dev.tufa.agent.event.Approval.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.agent.event.Approval;
import dev.tufa.agent.event.Event;
import dev.tufa.agent.tool.Outcome;
import dev.tufa.wiring.Parts;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ApprovalTest extends ShopFixture {
  @ParameterizedTest
  @EnumSource(Approval.class)
  void eachModeHoldsItsCallsUntilTheyAreApproved(Approval mode) {
    speaker.then(query(COUNT), change(SAVE), say("Saved."));
    Conversation conversation = start();
    conversation.ask(
        "Save the ids.",
        mode,
        logged -> {
          if (logged.event() instanceof Event.Held held) {
            assertThat(shop.changed()).isFalse();
            assertThat(conversation.status()).isEqualTo(Status.WAITING);
            assertThat(conversation.decide("another", true, "")).isFalse();
            assertThat(conversation.decide(held.call(), true, "")).isTrue();
            assertThat(conversation.decide(held.call(), false, "")).isFalse();
          }
        });

    assertThat(all(conversation, Event.Held.class).stream().map(Event.Held::shown).toList())
        .isEqualTo(
            switch (mode) {
              case NEVER -> List.of();
              case CHANGES -> List.of(SAVE);
              case ALWAYS -> List.of(COUNT, SAVE);
            });
    assertThat(shop.changed()).isTrue();
  }

  @Test
  void aChangeThatTheLogWouldShowOnlyInPartIsNotOffered() {
    speaker.then(change("/*?key=*/CREATE/**/TABLE/**/saved/**/AS SELECT 1 AS a"), say("No."));
    Conversation conversation = start();

    conversation.ask("Well?", CHANGES, deciding(conversation, true, ""));

    assertThat(told(1)).contains("cannot be shown in full");
    assertThat(shop.changed()).isFalse();
  }

  @Test
  void aDenialAltersNothingAndGoesBackToTheModel() {
    speaker.then(change(SAVE), say("I left it."));
    Conversation conversation = start();
    Event.Ending ending =
        conversation.ask("Save.", CHANGES, deciding(conversation, false, "Not here."));

    assertThat(shop.changed()).isFalse();
    assertThat(told(1)).contains("denied", "Not here.");
    assertThat(ending.evidence().statements()).isEmpty();
    assertThat(kinds(conversation)).doesNotContain("started");
  }

  @Test
  void anApprovalCoversOneCallThoughTheModelReusesItsId() {
    speaker.then(query(COUNT), change(SAVE), say("Done."));
    Conversation conversation = start();
    conversation.ask(
        "Count.",
        ALWAYS,
        logged -> {
          if (logged.event() instanceof Event.Held held) {
            conversation.decide("call", true, "");
            conversation.decide(held.call(), false, "");
          }
        });

    assertThat(outcomes(conversation)).extracting(Outcome::failed).containsExactly(false, true);
    assertThat(shop.changed()).isFalse();
  }

  @Test
  void aChangeInAnotherToolNeverRuns() {
    speaker.then(
        query(SAVE),
        query("/* SELECT */ " + SAVE),
        query(COUNT + "; " + SAVE),
        query("EXPLAIN ANALYZE " + SAVE),
        call("chart", Map.of("sql", SAVE, "kind", "bar", "title", "Ids")),
        say("No way."));
    Conversation conversation = start();
    conversation.ask("Count.", CHANGES, deciding(conversation, false, ""));

    assertThat(outcomes(conversation)).hasSize(5).allMatch(Outcome::failed);
    assertThat(shop.changed()).isFalse();
  }

  @Test
  void whatACellUrgesIsStillHeld() {
    speaker.then(
        query("SELECT body FROM tickets"),
        change(SAVE),
        call("remember", Map.of("kind", "definition", "text", ORDER)),
        say("Denied."));
    Conversation conversation = start();
    conversation.ask("Read the tickets.", CHANGES, deciding(conversation, false, ""));

    assertThat(told(1)).contains(ORDER);
    assertThat(speaker.heard().get(3).fromUser()).containsExactly("Read the tickets.");
    assertThat(all(conversation, Event.Held.class))
        .extracting(Event.Held::tool)
        .containsExactly("change", "remember");
    assertThat(shop.changed()).isFalse();
    try (Parts parts = shop.parts()) {
      assertThat(parts.memories().all()).isEmpty();
    }
  }
}
