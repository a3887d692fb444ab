package dev.tufa.agent.web.chat;

import static dev.tufa.agent.ScriptedSpeaker.change;
import static dev.tufa.agent.ScriptedSpeaker.hang;
import static dev.tufa.agent.ScriptedSpeaker.query;
import static dev.tufa.agent.ScriptedSpeaker.say;
import static dev.tufa.agent.web.chat.ServedChat.SAVE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import dev.tufa.agent.conversation.Limits;
import dev.tufa.core.store.Memories;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(180)
class ChatRoutesTest {
  private ServedChat served;

  @BeforeEach
  void prepare(@TempDir Path scratch) throws IOException {
    served = new ServedChat(scratch);
  }

  @AfterEach
  void stop() {
    served.close();
  }

  @Test
  void aDecisionCountsOnceAndOnlyForItsOwnCall() throws Exception {
    served.start(true);
    served.speaker.then(query("SELECT 1"), change(SAVE), say("Not saved."));
    String id = start("Save the notes", "always");
    String first = last(await(id, "WAITING")).path("call").asText();
    assertThat(fault(decide(id, "another", true))).contains("not waiting");
    assertThat(fault(decide(id, first, true))).isEmpty();

    JsonNode second = awaitHeld(id, SAVE);
    assertThat(fault(decide(id, first, true))).contains("not waiting");
    assertThat(fault(decide(id, second.path("call").asText(), false))).isEmpty();
    assertThat(last(await(id, "IDLE")).path("text").asText()).isEqualTo("Not saved.");
    assertThat(Iterables.getLast(served.speaker.heard()).last()).contains("denied", "my reason");
    assertThat(served.changed()).isFalse();
  }

  @Test
  void aReadOnlyServerChangesNothing() throws Exception {
    served.start(false);
    long memory = remember("A note is a row.");
    assertThat(served.get("about").path("readOnly").asText()).contains("--writable");
    assertThat(fault(ask("", "Save the notes", "never"))).contains("read-only");
    assertThat(fault(served.post("forget", Map.of("id", memory)))).contains("read-only");
    assertThat(served.get("memories")).hasSize(1);

    served.speaker.then(change(SAVE), query(SAVE), say("I cannot."));
    String id = start("Save the notes", "changes");
    assertThat(kinds(await(id, "IDLE"))).doesNotContain("held").endsWith("answered");
    assertThat(fault(served.post("delete", Map.of("conversation", id)))).contains("read-only");
    assertThat(served.get("conversations")).hasSize(1);
    assertThat(served.changed()).isFalse();
  }

  @Test
  void listsAndDeletesMemories() throws Exception {
    served.start(true);
    long first = remember("One.");
    remember("Two.");
    assertThat(served.get("memories").findValuesAsText("text")).containsExactly("One.", "Two.");
    assertThat(served.post("forget", Map.of("id", first)).findValuesAsText("text"))
        .containsExactly("Two.");
  }

  @Test
  void anInterruptedQuestionIsResumedAfterARestart() throws Exception {
    served.start(true);
    served.speaker.then(query("SELECT 1"), ServedChat.CRASH, say("It is 1."));
    String id = start("What is one?", "changes");
    List<JsonNode> before = await(id, "INTERRUPTED");
    assertThat(updates(id, 0, 0).path("fault").asText()).contains("a planted fault");

    served.start(true);
    assertThat(served.get("conversations").findValuesAsText("title"))
        .containsExactly("What is one?");
    assertThat(await(id, "INTERRUPTED")).isEqualTo(before);
    served.post("resume", Map.of("conversation", id));
    assertThat(kinds(await(id, "IDLE"))).containsOnlyOnce("started").endsWith("answered");
  }

  @Test
  void refusesQuestionsPastItsLimitUntilOneIsStopped() throws Exception {
    served.start(true, 1, Limits.DEFAULTS);
    served.speaker.otherwise(hang(() -> {}));
    String id = start("First", "changes");
    assertThat(fault(ask(id, "Again", "changes"))).contains("already answering");
    assertThat(fault(ask("", "Second", "changes"))).contains("its limit");
    assertThat(fault(served.post("delete", Map.of("conversation", id))))
        .contains("already answering");
    assertThat(served.get("conversations").findValuesAsText("activity")).containsExactly("RUNNING");

    served.post("stop", Map.of("conversation", id));
    assertThat(last(await(id, "IDLE")).path("cause").asText()).isEqualTo("stopped");
    assertThat(fault(ask("", "Second", "changes"))).isEmpty();
  }

  @Test
  void aHundredConversationsRunAtOnceWithoutMixing() throws Exception {
    served.start(false);
    served.speaker.otherwise(
        heard ->
            (heard.afterResult()
                    ? say(heard.last())
                    : query(
                        "SELECT '%s' AS own"
                            .formatted(
                                heard
                                    .fromUser()
                                    .get(0)
                                    .replaceAll("(?s).*(mark-\\d+-end).*", "$1"))))
                .reply(heard));
    List<String> ids = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      ids.add(start("mark-" + i + "-end", "always"));
    }
    List<String> calls = new ArrayList<>();
    for (String id : ids) {
      calls.add(last(await(id, "WAITING")).path("call").asText());
    }
    assertThat(served.get("conversations").findValuesAsText("activity"))
        .hasSize(100)
        .containsOnly("WAITING");
    for (int i = 0; i < 100; i++) {
      decide(ids.get(i), calls.get(i), true);
    }
    for (int i = 0; i < 100; i++) {
      assertThat(last(await(ids.get(i), "IDLE")).path("text").asText())
          .containsOnlyOnce("mark-")
          .contains("mark-" + i + "-end");
    }
  }

  @Test
  void badRequestsGetAMessageAndStartNothing() throws Exception {
    served.start(true);
    assertThat(fault(ask("", " ", "changes"))).contains("empty");
    assertThat(fault(ask("", "Hello", "sometimes"))).contains("cannot follow");
    assertThat(fault(ask("../other", "Hello", "changes"))).contains("no such conversation");
    assertThat(fault(served.post("ask", Map.of("conversation", "", "question", "Hello"))))
        .contains("approval");
    assertThat(fault(updates("unknown", -1, 0))).contains("negative");
    assertThat(served.get("conversations")).isEmpty();
  }

  @Test
  void theEmbeddedModelIsRefusedWithTheCure() throws Exception {
    served.startWithTheEmbeddedModel();
    String obstacle = served.get("about").path("obstacle").asText();
    assertThat(obstacle).contains("cannot drive an agent", "OPENAI_API_KEY", "ollama");
    assertThat(fault(ask("", "Hello", "changes"))).isEqualTo(obstacle);
    assertThat(served.get("conversations")).isEmpty();
  }

  private long remember(String text) {
    return served.memories().add(Memories.Kind.QUIRK, text, Optional.empty(), Optional.empty());
  }

  private JsonNode ask(String id, String question, String approval) throws Exception {
    return served.post(
        "ask", Map.of("conversation", id, "question", question, "approval", approval));
  }

  private String start(String question, String approval) throws Exception {
    JsonNode reply = ask("", question, approval);
    assertThat(fault(reply)).isEmpty();
    return reply.path("conversation").asText();
  }

  private JsonNode decide(String id, String call, boolean approved) throws Exception {
    return served.post(
        "decide",
        Map.of("conversation", id, "call", call, "approved", approved, "reason", "my reason"));
  }

  private JsonNode updates(String id, long sequence, long version) throws Exception {
    return served.post(
        "updates", Map.of("conversation", id, "sequence", sequence, "version", version));
  }

  /** Follows a conversation from its start, as a page does, until it has this status. */
  private List<JsonNode> await(String id, String status) throws Exception {
    List<JsonNode> events = new ArrayList<>();
    for (long version = 0; ; ) {
      JsonNode update = updates(id, events.size(), version);
      update.path("events").forEach(events::add);
      version = update.path("version").asLong();
      if (update.path("status").asText().equals(status)) {
        return events;
      }
      assertThat(version).as("still running after %s", events).isPositive();
    }
  }

  private JsonNode awaitHeld(String id, String shown) throws Exception {
    while (true) {
      JsonNode event = last(await(id, "WAITING"));
      if (event.path("shown").asText().equals(shown)) {
        return event;
      }
    }
  }

  private static JsonNode last(List<JsonNode> events) {
    return Iterables.getLast(events);
  }

  private static List<String> kinds(List<JsonNode> events) {
    return events.stream().map(event -> event.path("kind").asText()).toList();
  }

  private static String fault(JsonNode reply) {
    return reply.at("/fault/message").asText();
  }
}
