package dev.tufa.models.hosted;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Throwables;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Answer;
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
import org.junit.jupiter.api.AfterEach;

/** A loopback server, and a model behind it that records its pauses instead of sleeping. */
abstract class HostedFixture {
  static final String KEY = "sk-planted-0123456789";
  static final Llm.Request REQUEST =
      new Llm.Request(
          new Question.Filter("asks for a refund"),
          List.of(new Llm.Item("Money \"back\", 请"), new Llm.Item("Hello")));
  static final String YES_NO =
      "{\"answers\":[{\"id\":1,\"value\":true},{\"id\":2,\"value\":false}]}";
  static final Usage BILLED = new Usage(100, 20);
  static final Llm.Reply ANSWERED = new Llm.Reply(List.of(Answer.YES, Answer.NO), BILLED);

  final Loopback server = new Loopback();
  final List<Duration> pauses = new ArrayList<>();

  @AfterEach
  void stopServer() {
    server.close();
  }

  Llm llm(Protocol protocol) {
    return llm(protocol, server.url() + protocol.basePath, Duration.ofMinutes(1));
  }

  Llm llm(Protocol protocol, String url, Duration replyTime) {
    Settings settings =
        Settings.DEFAULTS.with("llm", protocol.model()).with("llm_url", url).with("llm_key", KEY);
    var patience = new Patience(replyTime, Clock.fixed(Instant.EPOCH, ZoneOffset.UTC), pauses::add);
    return new HostedLlm(new Endpoint(settings.get(Settings.LLM), settings, Map.of()), patience);
  }

  JsonNode sent(int request) {
    return Json.read(server.heard().get(request).body());
  }

  static void assertAllFailed(Llm.Reply reply, String reason, Usage usage) {
    assertThat(reply.answers())
        .hasSize(2)
        .hasOnlyElementsOfType(Answer.Failed.class)
        .allSatisfy(answer -> assertThat(answer.toString()).contains(reason));
    assertThat(reply.usage()).isEqualTo(usage);
  }

  static void assertStops(Llm llm, ErrorCode code, String... words) {
    assertThatThrownBy(() -> llm.ask(REQUEST))
        .isInstanceOfSatisfying(TufaException.class, e -> assertThat(e.code()).isEqualTo(code))
        .hasMessageContainingAll(words)
        .satisfies(
            e -> assertThat(Throwables.getStackTraceAsString(e)).doesNotContain("sk-pla", "6789"));
  }
}
