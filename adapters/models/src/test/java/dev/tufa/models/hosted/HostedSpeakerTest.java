package dev.tufa.models.hosted;

import static dev.tufa.models.hosted.Protocol.GEMINI;
import static dev.tufa.models.hosted.Protocol.OLLAMA;
import static dev.tufa.models.hosted.Protocol.OPENAI;
import static dev.tufa.models.hosted.Turns.call;
import static dev.tufa.models.hosted.Turns.calling;
import static dev.tufa.models.hosted.Turns.delta;
import static dev.tufa.models.hosted.Turns.stream;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ChatMessageDeserializer;
import dev.langchain4j.data.message.ChatMessageSerializer;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.tufa.core.Cancellation;
import dev.tufa.models.Loopback;
import dev.tufa.models.talk.Speaker;
import dev.tufa.models.talk.Speech;
import dev.tufa.models.talk.TooLong;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HostedSpeakerTest extends HostedFixture {
  private final List<ToolSpecification> tools =
      List.of(
          ToolSpecification.builder()
              .name("query")
              .description("Runs a query.")
              .parameters(JsonObjectSchema.builder().addStringProperty("sql").build())
              .build());
  private final List<ChatMessage> history =
      new ArrayList<>(List.of(SystemMessage.from("Be brief."), UserMessage.from("How many?")));
  private final List<String> words = new ArrayList<>();

  private Speaker speaker(Protocol protocol) {
    return ((HostedLlm) llm(protocol)).speaker();
  }

  private Speech speak(Protocol protocol) {
    return speaker(protocol).speak(history, tools, words::add, new Cancellation());
  }

  private void answerCalls(AiMessage message) {
    history.add(
        ChatMessageDeserializer.messageFromJson(ChatMessageSerializer.messageToJson(message)));
    message
        .toolExecutionRequests()
        .forEach(call -> history.add(ToolExecutionResultMessage.from(call, "Seven rows")));
  }

  @ParameterizedTest
  @EnumSource
  void passesWordsOnBeforeTheTurnEndsAndAssemblesItsCalls(Protocol protocol) {
    var heard = new CountDownLatch(1);
    server.play(stream(protocol, calling(protocol), exchange -> heard.await()));
    Speech speech =
        speaker(protocol)
            .speak(
                history,
                tools,
                piece -> {
                  words.add(piece);
                  heard.countDown();
                },
                new Cancellation());

    assertThat(String.join("", words)).isEqualTo(speech.message().text()).isEqualTo("Let me 看 it");
    List<ToolExecutionRequest> calls = speech.message().toolExecutionRequests();
    assertThat(calls)
        .map(call -> call.name() + call.arguments())
        .containsExactly("query{\"sql\":\"A\"}", "query{\"sql\":\"B\"}");
    assertThat(calls).map(ToolExecutionRequest::id).doesNotHaveDuplicates().doesNotContain("");
    assertThat(speech.usage()).isEqualTo(BILLED);
    assertThat(speech.cutOff()).isFalse();
    assertThat(server.heard().get(0).headers().get(protocol.keyHeader)).contains(KEY);
    assertThat(server.heard().get(0).target() + sent(0))
        .contains("Runs a query.")
        .containsAnyOf("\"stream\":true", ":streamGenerateContent?alt=sse")
        .doesNotContain("temperature");
  }

  @ParameterizedTest
  @EnumSource
  void sendsStoredStateBackOnlyToTheModelThatGaveIt(Protocol protocol) {
    server.play(stream(protocol, calling(protocol)), protocol.reply("Seven."));
    answerCalls(speak(protocol).message());
    assertThat(speak(protocol).message().text()).isEqualTo("Seven.");
    String place =
        switch (protocol) {
          case OPENAI -> "/messages/2/reasoning_content";
          case ANTHROPIC -> "/messages/1/content/0/signature";
          case GEMINI -> "/contents/1/parts/1/thoughtSignature";
          case OLLAMA -> "/messages/2/thinking";
        };
    assertThat(sent(1).at(place).asText()).isEqualTo("SIGNED");
    assertThat(sent(1).toString()).containsOnlyOnce("SIGNED").contains("Seven rows");

    Protocol other = protocol == GEMINI ? OPENAI : GEMINI;
    server.play(other.reply("Seven."));
    speak(other);
    assertThat(sent(0).toString()).doesNotContain("SIGNED");
  }

  @Test
  void givesGeminiTheResultsOfParallelCallsTogetherAndNewIdsEachTurn() {
    server.play(stream(GEMINI, calling(GEMINI)));
    AiMessage first = speak(GEMINI).message();
    answerCalls(first);
    assertThat(speak(GEMINI).message().toolExecutionRequests())
        .doesNotContainAnyElementsOf(first.toolExecutionRequests());
    assertThat(sent(1).path("contents")).hasSize(3);
    assertThat(sent(1).at("/contents/2/parts")).hasSize(2);
  }

  @ParameterizedTest
  @EnumSource
  void passesMalformedArgumentsOnAndCanSendThemBack(Protocol next) {
    server.play(
        stream(OPENAI, List.of(call("'function':{'name':'query','arguments':'{sql'}"), "[DONE]")),
        next.reply("Sorry."));
    Speech speech = speak(OPENAI);
    assertThat(speech.message().toolExecutionRequests().get(0).arguments()).isEqualTo("{sql");
    assertThat(speech.usage().input()).isPositive();
    assertThat(speech.usage().output()).isPositive();
    answerCalls(speech.message());
    history.addAll(List.of(AiMessage.from(""), UserMessage.from("Well?")));
    assertThat(speak(next).usage()).isEqualTo(BILLED);
    assertThat(sent(1).toString()).contains("malformed", "{sql", "(nothing)");
  }

  @Test
  void makesACallOfOneThatGeminiCouldNotRead() {
    server.play(GEMINI.reply("", "MALFORMED_FUNCTION_CALL"));
    assertThat(speak(GEMINI).message().toolExecutionRequests())
        .map(ToolExecutionRequest::name)
        .containsExactly("malformed_call");
  }

  @Test
  void keepsApartCallsThatAServerNumbersAlike() {
    String whole = call("'index':0,'function':{'name':'query','arguments':'{}'}");
    server.play(stream(OPENAI, List.of(whole, whole, "[DONE]")));
    assertThat(speak(OPENAI).message().toolExecutionRequests())
        .map(ToolExecutionRequest::arguments)
        .containsExactly("{}", "{}");
  }

  @ParameterizedTest
  @EnumSource
  void aTurnThatEndsEarlyIsCutOffAndCallsNothing(Protocol protocol) {
    List<String> events = calling(protocol);
    int ending = protocol == OPENAI ? 3 : protocol == Protocol.ANTHROPIC ? 2 : 1;
    server.play(stream(protocol, events.subList(0, events.size() - ending)));
    Speech broken = speak(protocol);
    assertThat(broken.cutOff()).isTrue();
    assertThat(broken.message().toolExecutionRequests()).isEmpty();
    assertThat(broken.usage().output()).isGreaterThan(1);
    assertThat(String.join("", words)).isEqualTo("Let me 看 it");

    server.play(protocol.reply("Sev", protocol.cutOff), protocol.reply("", protocol.stopped));
    assertThat(speak(protocol).cutOff()).isTrue();
    assertThat(speak(protocol).message().text()).contains("refused to answer");
  }

  @Test
  void asksAgainAfterABreakBeforeAnyWordAndCountsBothAttempts() {
    server.play(
        stream(OPENAI, List.of(delta("'role':'assistant'"), "{'error':{'message':'Overloaded'}}")),
        OPENAI.reply("Seven."));
    assertThat(speak(OPENAI).usage().input()).isGreaterThan(BILLED.input());
    assertThat(words).containsExactly("Seven.");
  }

  @ParameterizedTest
  @EnumSource
  void ridesOutPassingFaultsAndTellsTheOthersApart(Protocol protocol) {
    server.play(protocol.rateLimit(), protocol.error(503, "", "Busy"), protocol.reply("Seven."));
    assertThat(speak(protocol).usage()).isEqualTo(BILLED);
    assertThat(pauses).hasSize(2).startsWith(Duration.ofSeconds(7));

    server.play(protocol.rateLimit());
    assertThatThrownBy(() -> speak(protocol)).hasMessageContaining("rate limit");
    server.play(protocol.tooLong());
    assertThatThrownBy(() -> speak(protocol)).isInstanceOf(TooLong.class);
    server.play(protocol.spentQuota());
    assertThatThrownBy(() -> speak(protocol)).hasMessageContaining("quota or credit");
    server.play(protocol.badKey(KEY));
    assertThatThrownBy(() -> speak(protocol))
        .hasMessageContaining("refused access")
        .hasMessageNotContaining("6789");
    server.play(protocol.error(400, "", "judge does not support tools"));
    assertThatThrownBy(() -> speak(protocol)).hasMessageContaining("takes no tools");
  }

  @Test
  void doesWithoutTheOptionsThatAServerRejects() {
    server.play(
        OPENAI.error(400, "", "Unknown field: stream_options"),
        OPENAI.error(400, "", "Your organization must be verified to stream this model."),
        OPENAI.error(400, "", "To use function tools, set reasoning_effort to 'none'."),
        OPENAI.reply("Seven."));
    assertThat(speak(OPENAI).message().text()).isEqualTo("Seven.");
    assertThat(sent(1).toString()).contains("\"stream\":true").doesNotContain("stream_options");
    assertThat(sent(3).toString()).contains("\"stream\":false", "\"reasoning_effort\":\"none\"");
  }

  @Test
  void givesOllamaRoomAndForbidsItToDropAnything() {
    server.play(OLLAMA.reply("Seven."));
    speak(OLLAMA);
    assertThat(sent(0).at("/options/num_ctx").asInt()).isEqualTo(speaker(OLLAMA).contextTokens());
    assertThat(sent(0).toString()).contains("\"truncate\":false");
  }

  @Test
  void hidesAKeyThatComesBackInPieces() {
    List<String> halves = List.of("Key " + KEY.substring(0, 9), KEY.substring(9) + " ends");
    server.play(
        stream(OPENAI, halves.stream().map(half -> delta("'content':'" + half + "'")).toList()));
    assertThat(speak(OPENAI).message().text())
        .isEqualTo(String.join("", words))
        .isEqualTo("Key *** ends");
  }

  @Test
  void aCancelledTurnIsCountedIfItHadBegunAndLeavesTheThreadUsable() {
    var late = new Cancellation();
    server.play(stream(OPENAI, calling(OPENAI), exchange -> new CountDownLatch(1).await()));
    Speech begun = speaker(OPENAI).speak(history, tools, piece -> late.cancel(), late);
    assertThat(begun.cutOff()).isTrue();
    assertThat(begun.usage().input()).isPositive();

    var early = new Cancellation();
    server.play(Loopback.stall(early::cancel));
    assertThatThrownBy(() -> speaker(OPENAI).speak(history, tools, words::add, early))
        .hasMessageContaining("cancelled");
    assertThat(Thread.interrupted()).isFalse();
  }
}
