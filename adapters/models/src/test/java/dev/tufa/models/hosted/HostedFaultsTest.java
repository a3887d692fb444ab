package dev.tufa.models.hosted;

import static dev.tufa.models.Loopback.drop;
import static dev.tufa.models.Loopback.respond;
import static dev.tufa.models.Loopback.stall;
import static dev.tufa.models.hosted.Protocol.OLLAMA;
import static dev.tufa.models.hosted.Protocol.OPENAI;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.model.Llm;
import dev.tufa.core.model.RateLimited;
import dev.tufa.core.settings.Settings;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HostedFaultsTest extends HostedFixture {
  @ParameterizedTest
  @EnumSource
  void ridesOutPassingFaults(Protocol protocol) throws Exception {
    server.play(
        protocol.error(529, "overloaded_error", "Overloaded"),
        respond(502, "<html>Bad gateway</html>"),
        respond(408, ""),
        respond(409, ""),
        drop("{", 50),
        protocol.reply(YES_NO));

    assertThat(llm(protocol).ask(REQUEST)).isEqualTo(ANSWERED);

    assertThat(pauses).hasSize(5).isSorted().doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @EnumSource
  void leavesARateLimitToTheLanes(Protocol protocol) {
    server.play(protocol.rateLimit());
    RateLimited refusal = refusal(llm(protocol));
    assertThat(refusal.retryAfter()).contains(Duration.ofSeconds(7));
    assertThat(refusal.lasting().code()).isEqualTo(ErrorCode.MODEL_QUOTA);
    assertThat(refusal.lasting()).hasMessageContainingAll("rate limit", "concurrency");
    assertThat(server.heard()).hasSize(1);
  }

  private static RateLimited refusal(Llm llm) {
    return catchThrowableOfType(RateLimited.class, () -> llm.ask(REQUEST));
  }

  @Test
  void readsADateInRetryAfterAndAnErrorInsideA200() throws Exception {
    server.play(
        respond(503, "", "Retry-After", "Thu, 01 Jan 1970 00:00:42 GMT"),
        respond(200, "{\"error\":{\"code\":502,\"message\":\"upstream failed\"}}"),
        OPENAI.reply(YES_NO));
    assertThat(refusal(llm(OPENAI)).retryAfter()).contains(Duration.ofSeconds(42));
    assertThat(llm(OPENAI).ask(REQUEST)).isEqualTo(ANSWERED);
    assertThat(pauses).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource
  void givesUpOnAnOutage(Protocol protocol) {
    server.play(protocol.error(500, "api_error", "Broken."));
    assertStops(llm(protocol), ErrorCode.MODEL_UNAVAILABLE, "HTTP 500: Broken.", "again later");
    assertThat(server.heard()).hasSize(8);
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
    Llm llm = new HostedLlm(settings.get(Settings.LLM), settings, Map.of());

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
  void keepsTheOutputLimitAfterOnePromptThatLeftNoRoomForIt() throws Exception {
    server.play(
        OPENAI.error(400, "", "max_tokens exceeds the context length"), OPENAI.reply(YES_NO));
    Llm llm = llm(OPENAI);

    assertThat(llm.ask(REQUEST)).isEqualTo(ANSWERED);
    assertThat(llm.ask(REQUEST)).isEqualTo(ANSWERED);

    assertThat(sent(1)).isNotEqualTo(sent(0));
    assertThat(sent(2)).isEqualTo(sent(0));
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
    assertThat(new HostedLlm(settings.get(Settings.LLM), settings, environment).ask(REQUEST))
        .isEqualTo(ANSWERED);
    assertThat(server.heard().toString()).doesNotContain(KEY);
  }
}
