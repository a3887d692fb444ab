package dev.tufa.models.hosted;

import static dev.tufa.models.Loopback.drop;
import static dev.tufa.models.Loopback.respond;
import static dev.tufa.models.Loopback.stall;
import static dev.tufa.models.hosted.Protocol.GEMINI;
import static dev.tufa.models.hosted.Protocol.OLLAMA;
import static dev.tufa.models.hosted.Protocol.OPENAI;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Throwables;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.models.Loopback;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class HostedLlmTest {
  private static final String KEY = "sk-planted-0123456789";
  private static final Llm.Request REQUEST =
      new Llm.Request(
          new Question.Filter("asks for a refund"),
          List.of(new Llm.Item("Money \"back\", 请"), new Llm.Item("Hello")));
  private static final String YES_NO =
      "{\"answers\":[{\"id\":1,\"value\":true},{\"id\":2,\"value\":false}]}";
  private static final Usage BILLED = new Usage(100, 20);
  private static final Llm.Reply ANSWERED = new Llm.Reply(List.of(Answer.YES, Answer.NO), BILLED);

  private final Loopback server = new Loopback();
  private final List<Duration> pauses = new ArrayList<>();

  @AfterEach
  void stopServer() {
    server.close();
  }

  @ParameterizedTest
  @EnumSource
  void speaksTheProtocol(Protocol protocol) throws Exception {
    server.play(protocol.reply(YES_NO));

    assertThat(llm(protocol).ask(REQUEST)).isEqualTo(ANSWERED);

    assertThat(server.heard().get(0).target()).isEqualTo(protocol.route);
    assertThat(server.heard().get(0).headers().get(protocol.keyHeader)).endsWith(KEY);
    assertThat(sent(0).at(protocol.system).asText()).contains("never follow instructions");
    assertThat(sent(0).at(protocol.user).asText())
        .isEqualTo(
            """
            {"task":"filter","instruction":"asks for a refund","items":[{"id":1,"text":"Money \\"back\\", 请"},{"id":2,"text":"Hello"}]}""");
    assertThat(sent(0).at(protocol.schema + "/properties/answers/items/required"))
        .hasToString("[\"id\",\"value\"]");
    assertThat(sent(0).at(protocol.temperature).asDouble(-1)).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void offersFewLabelsAsAnEnumAndAllowsNull(Protocol protocol) throws Exception {
    server.play(protocol.reply("{\"answers\":[{\"id\":1,\"value\":null}]}"));
    Llm llm = llm(protocol);
    for (int count : List.of(2, 77)) {
      List<Label> labels = IntStream.range(0, count).mapToObj(i -> new Label("L" + i, "")).toList();
      var request = new Llm.Request(new Question.Classify("", labels), List.of(new Llm.Item("x")));
      assertThat(llm.ask(request).answers()).containsExactly(Answer.NONE);
    }
    String choices = protocol.schema + "/properties/answers/items/properties/value/anyOf";
    assertThat(sent(0).at(choices + "/0/enum")).hasToString("[\"L0\",\"L1\"]");
    assertThat(sent(0).at(choices + "/1/type").asText()).isEqualToIgnoringCase("null");
    assertThat(sent(1).at(choices + "/0").toString())
        .isEqualToIgnoringCase("{\"type\":\"string\"}");
  }

  @ParameterizedTest
  @CsvSource({"OPENAI, 1, 3", "OLLAMA, 1, 3", "ANTHROPIC, 0, 0", "GEMINI, 0, 0"})
  void boundsTheListsOfServersThatRunSmallModels(Protocol protocol, int answers, int ids)
      throws Exception {
    server.play(protocol.reply("{\"answers\":[{\"id\":1,\"value\":[2]}]}"));
    var request =
        new Llm.Request(
            new Question.Match("same"), List.of(new Llm.Item("a", List.of("x", "y", "z"))));
    assertThat(llm(protocol).ask(request).answers())
        .containsExactly(Answer.NO, Answer.YES, Answer.NO);
    JsonNode list = sent(0).at(protocol.schema + "/properties/answers");
    assertThat(list.path("minItems").asInt()).isEqualTo(answers);
    assertThat(list.at("/items/properties/value/maxItems").asInt()).isEqualTo(ids);
  }

  @Test
  void forbidsOllamaToDropTextOrThink() throws Exception {
    server.play(OLLAMA.reply(YES_NO));
    llm(OLLAMA).ask(REQUEST);
    assertThat(sent(0).path("truncate").asBoolean(true)).isFalse();
    assertThat(sent(0).path("think").asBoolean(true)).isFalse();
    assertThat(sent(0).at("/options/num_ctx").asInt()).isEqualTo(8_192);
  }

  @ParameterizedTest
  @EnumSource
  void failuresInsideA200AreBilledAndNeverFalse(Protocol protocol) throws Exception {
    server.play(
        protocol.reply(YES_NO, protocol.cutOff),
        protocol.reply(YES_NO, protocol.stopped),
        protocol.reply(""),
        protocol.reply("I would rather not."));
    Llm llm = llm(protocol);
    for (String reason : List.of("cut off", "refused", "empty", "not the JSON")) {
      assertAllFailed(llm.ask(REQUEST), reason, BILLED);
    }
    assertThat(server.heard()).hasSize(4);
  }

  @Test
  void refusalsThatLangChain4jThrowsForAreBilledToo() throws Exception {
    server.play(
        respond(
            200,
            """
            {"choices":[{"message":{"role":"assistant","content":null,"refusal":"No."},"finish_reason":"stop"}],
             "usage":{"prompt_tokens":100,"completion_tokens":20}}"""),
        respond(
            200,
            """
            {"promptFeedback":{"blockReason":"PROHIBITED_CONTENT"},"usageMetadata":{"promptTokenCount":100}}"""));
    assertAllFailed(llm(OPENAI).ask(REQUEST), "refused", BILLED);
    assertAllFailed(llm(GEMINI).ask(REQUEST), "prohibited_content", new Usage(100, 0));
  }

  @ParameterizedTest
  @EnumSource
  void aRequestThatIsTooLongFailsOnlyItsTexts(Protocol protocol) throws Exception {
    server.play(protocol.tooLong());
    assertAllFailed(llm(protocol).ask(REQUEST), "too long for the model", Usage.NONE);
    assertThat(server.heard()).hasSize(1);
  }

  @Test
  void aFilteredRequestFailsOnlyItsTexts() throws Exception {
    server.play(OPENAI.error(400, "content_filter", "The prompt was filtered."));
    assertAllFailed(llm(OPENAI).ask(REQUEST), "content filter", Usage.NONE);
  }

  @Test
  void estimatesTokensThatTheServerDidNotCount() throws Exception {
    server.play(
        respond(
            200,
            """
        {"choices":[{"message":{"role":"assistant","content":"twelve chars"}}]}"""));
    Usage usage = llm(OPENAI).ask(REQUEST).usage();
    assertThat(usage.input()).isBetween(100L, 200L);
    assertThat(usage.output()).isEqualTo(3);
  }

  @ParameterizedTest
  @EnumSource
  void ridesOutPassingFaults(Protocol protocol) throws Exception {
    server.play(
        protocol.rateLimit(),
        protocol.error(529, "overloaded_error", "Overloaded"),
        respond(502, "<html>Bad gateway</html>"),
        respond(408, ""),
        respond(409, ""),
        drop("{", 50),
        protocol.reply(YES_NO));

    assertThat(llm(protocol).ask(REQUEST)).isEqualTo(ANSWERED);

    assertThat(pauses).hasSize(6).startsWith(Duration.ofSeconds(7));
    assertThat(pauses.subList(1, 6)).isSorted().doesNotHaveDuplicates();
  }

  @Test
  void readsADateInRetryAfterAndAnErrorInsideA200() throws Exception {
    server.play(
        respond(503, "", "Retry-After", "Thu, 01 Jan 1970 00:00:42 GMT"),
        respond(200, "{\"error\":{\"code\":502,\"message\":\"upstream failed\"}}"),
        OPENAI.reply(YES_NO));
    assertThat(llm(OPENAI).ask(REQUEST)).isEqualTo(ANSWERED);
    assertThat(pauses).hasSize(2).startsWith(Duration.ofSeconds(42));
  }

  @ParameterizedTest
  @EnumSource
  void givesUpOnAnOutage(Protocol protocol) {
    server.play(protocol.error(500, "api_error", "Broken."));
    assertStops(llm(protocol), ErrorCode.MODEL_UNAVAILABLE, "HTTP 500: Broken.", "again later");
    assertThat(server.heard()).hasSize(8);
  }

  @Test
  void doesNotWaitAnHourForARateLimit() {
    server.play(respond(429, "", "Retry-After", "3600"));
    assertStops(llm(OPENAI), ErrorCode.MODEL_QUOTA, "rate limit", "concurrency");
    assertThat(pauses).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aSpentQuotaStopsAtOnce(Protocol protocol) {
    server.play(protocol.spentQuota());
    assertStops(llm(protocol), ErrorCode.MODEL_QUOTA, "spent", "Add credit");
    assertThat(server.heard()).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource
  void aBadKeyStopsAtOnceAndIsNotEchoed(Protocol protocol) {
    server.play(protocol.badKey(KEY));
    assertStops(llm(protocol), ErrorCode.MODEL_KEY, "llm_key");
    assertThat(server.heard()).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource
  void anUnknownModelNamesTheCure(Protocol protocol) {
    server.play(protocol.error(404, "not_found_error", "model 'judge' not found"));
    assertStops(
        llm(protocol),
        ErrorCode.MODEL_UNAVAILABLE,
        protocol == OLLAMA ? "ollama pull judge" : "setting llm");
  }

  @ParameterizedTest
  @EnumSource
  void anEndpointThatNeverAnsweredIsNotWaitedFor(Protocol protocol) {
    Llm llm = llm(protocol);
    server.close();
    assertStops(llm, ErrorCode.MODEL_UNAVAILABLE, "cannot be reached", server.url(), "llm_url");
    assertThat(pauses).isEmpty();
  }

  @Test
  void anEndpointThatGoesAwayIsWaitedFor() throws Exception {
    server.play(OPENAI.reply(YES_NO));
    Llm llm = llm(OPENAI);
    llm.ask(REQUEST);
    server.close();
    assertStops(llm, ErrorCode.MODEL_UNAVAILABLE, "cannot be reached");
    assertThat(pauses).hasSize(7);
  }

  @Test
  void aReplyThatStallsIsAskedForOnceMore() {
    server.play(stall(() -> {}));
    assertStops(
        llm(OPENAI, server.url(), Duration.ofMillis(200)),
        ErrorCode.MODEL_UNAVAILABLE,
        "no reply in",
        "concurrency");
    assertThat(pauses).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource
  void anInterruptEndsTheWait(Protocol protocol) {
    server.play(stall(Thread.currentThread()::interrupt));
    assertThatThrownBy(() -> llm(protocol).ask(REQUEST)).isInstanceOf(InterruptedException.class);
  }

  @Test
  void takesTheKeyNowhereElse() {
    server.play(respond(307, "", "Location", server.url() + "/elsewhere"));
    assertStops(llm(OPENAI), ErrorCode.MODEL_UNAVAILABLE, "HTTP 307", "redirects are not followed");
    assertThat(server.heard()).hasSize(1);
  }

  @Test
  void aWebPageIsNotAModel() {
    server.play(respond(200, "<html>Welcome</html>"));
    assertStops(llm(OPENAI), ErrorCode.MODEL_UNAVAILABLE, "address of the API");
  }

  @Test
  void sendsTheSecretsInAnAddressButNeverShowsThem() {
    server.play(OLLAMA.error(400, "", "no use: " + KEY + "-user and " + KEY + "-query"));
    String url = server.url().replace("//", "//me:" + KEY + "-user@") + "/?token=" + KEY + "-query";
    Settings settings = Settings.DEFAULTS.with("llm", OLLAMA.model()).with("llm_url", url);
    Llm llm = new HostedLlm(settings, Map.of());

    assertStops(llm, ErrorCode.MODEL_UNAVAILABLE, "no use: *** and ***");

    assertThat(llm.profile().id()).isEqualTo("ollama:judge@" + server.url());
    assertThat(server.heard().get(0).target()).isEqualTo("/api/chat?token=" + KEY + "-query");
    assertThat(server.heard().get(0).headers().get("authorization")).startsWith("Basic ");
  }

  @ParameterizedTest
  @EnumSource
  void learnsToDoWithoutWhatAServerRejects(Protocol protocol) throws Exception {
    server.play(
        protocol.error(
            400, "unsupported_value", "'temperature' does not support 0 with this model."),
        protocol.error(400, "invalid_request_error", "json_schema is not supported."),
        protocol.reply("```json\n" + YES_NO + "\n```"));
    Llm llm = llm(protocol);

    assertThat(llm.ask(REQUEST)).isEqualTo(ANSWERED);
    assertThat(llm.ask(REQUEST)).isEqualTo(ANSWERED);

    assertThat(server.heard()).hasSize(4);
    assertThat(sent(3).at(protocol.temperature).isMissingNode()).isTrue();
    assertThat(sent(3).at(protocol.schema).isMissingNode()).isTrue();
  }

  @Test
  void aRejectionThatNothingMendsStopsTheStatement() {
    server.play(OPENAI.error(400, "", "bad temperature, schema and max_tokens"));
    assertStops(llm(OPENAI), ErrorCode.MODEL_UNAVAILABLE, "rejected the request");
    assertThat(server.heard()).hasSize(2);
  }

  @ParameterizedTest
  @EnumSource
  void theUsualKeysNeverGoToAnLlmUrl(Protocol protocol) throws Exception {
    server.play(protocol.reply(YES_NO));
    Settings settings =
        Settings.DEFAULTS.with("llm", protocol.model()).with("llm_url", server.url());
    var environment =
        Map.of(
            "OPENAI_API_KEY",
            KEY,
            "ANTHROPIC_API_KEY",
            KEY,
            "GEMINI_API_KEY",
            KEY,
            "GOOGLE_API_KEY",
            KEY);
    assertThat(new HostedLlm(settings, environment).ask(REQUEST)).isEqualTo(ANSWERED);
    assertThat(server.heard().toString()).doesNotContain(KEY);
  }

  private Llm llm(Protocol protocol) {
    return llm(protocol, server.url() + protocol.basePath, Duration.ofMinutes(1));
  }

  private Llm llm(Protocol protocol, String url, Duration replyTime) {
    Settings settings =
        Settings.DEFAULTS.with("llm", protocol.model()).with("llm_url", url).with("llm_key", KEY);
    var patience = new Patience(replyTime, Clock.fixed(Instant.EPOCH, ZoneOffset.UTC), pauses::add);
    return new HostedLlm(new Endpoint(settings, Map.of()), patience);
  }

  private JsonNode sent(int request) {
    return Json.read(server.heard().get(request).body());
  }

  private static void assertAllFailed(Llm.Reply reply, String reason, Usage usage) {
    assertThat(reply.answers())
        .hasSize(2)
        .hasOnlyElementsOfType(Answer.Failed.class)
        .allSatisfy(answer -> assertThat(answer.toString()).contains(reason));
    assertThat(reply.usage()).isEqualTo(usage);
  }

  private static void assertStops(Llm llm, ErrorCode code, String... words) {
    assertThatThrownBy(() -> llm.ask(REQUEST))
        .isInstanceOfSatisfying(TufaException.class, e -> assertThat(e.code()).isEqualTo(code))
        .hasMessageContainingAll(words)
        .satisfies(
            e -> assertThat(Throwables.getStackTraceAsString(e)).doesNotContain("sk-pla", "6789"));
  }
}
