package dev.tufa.models.hosted;

import static dev.tufa.models.Loopback.respond;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import dev.tufa.core.TufaException;
import dev.tufa.core.model.Llm;
import dev.tufa.core.model.RateLimited;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.Shape;
import dev.tufa.core.question.ValueType;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A damaged reply gives the right answer, a failed one, or one of Tufa's errors. */
@Tag("slow")
@Timeout(120)
class ReplyFuzzTest extends HostedFixture {
  private static final Question FILTER = new Question.Filter("holds");
  private static final Shape.RowOf ROW =
      new Shape.RowOf(ImmutableMap.of("day", ValueType.DATE, "count", ValueType.INTEGER));
  private static final String A_ROW = "{\"day\":\"2024-02-29\",\"count\":3}";
  private static final String ANY_SCALAR = "[^\\[{].*";

  private static final ImmutableList<Case> CASES =
      ImmutableList.of(
          new Case(FILTER, "true", "(?!)"),
          new Case(new Question.Lean("holds"), "true", "(?!)"),
          new Case(new Question.Match("agree"), "[1,2]", "\\[]|"),
          new Case(new Question.Classify("", List.of(new Label("a", ""))), "\"a\"", "null"),
          extract(ValueType.BOOLEAN, "true", "null"),
          extract(ValueType.INTEGER, "3", "null|-5"),
          extract(ValueType.BIGINT, "3", "null|-5|4294967297"),
          extract(ValueType.DECIMAL, "3.25", "null|-5|4294967297|1.5"),
          extract(ValueType.DOUBLE, "3.25", "null|-5|4294967297|1.5"),
          extract(ValueType.DATE, "\"2024-02-29\"", "null"),
          extract(ValueType.TIME, "\"10:30:00\"", "null"),
          extract(ValueType.TIMESTAMP, "\"2024-02-29 10:30:00\"", "null"),
          extract(ValueType.VARCHAR, "\"words\"", ANY_SCALAR),
          new Case(new Question.Structure("it", ROW), A_ROW, "null|-5"),
          new Case(new Question.Score("how"), "0.25", "null"),
          new Case(new Question.Acquire("all", ROW), "[" + A_ROW + "]", "null|-5|\\[(null)?]|"),
          new Case(new Question.Summarize(""), "\"words\"", ANY_SCALAR),
          new Case(new Question.NameGroup(""), "\"words\"", ANY_SCALAR),
          new Case(new Question.Complete(), "\"words\"", ANY_SCALAR),
          new Case(new Question.Reason(FILTER), "\"words\"", ANY_SCALAR),
          new Case(new Question.Rewrite(FILTER), "\"x = 'a'\"", ANY_SCALAR),
          new Case(
              new Question.Decompose("agree"),
              "{\"labels\":[\"a\"],\"match\":\"same\"}",
              ANY_SCALAR + "|\\[(null)?]|"));

  /**
   * A question with a good value for it.
   *
   * @param legal what may be put in the value, or in a part of it, and still make an answer
   */
  private record Case(Question question, String value, String legal) {
    Llm.Request request() {
      List<String> candidates = question instanceof Question.Match ? List.of("c", "d") : List.of();
      return new Llm.Request(
          question, List.of(new Llm.Item("a", candidates), new Llm.Item("b", candidates)));
    }

    String content() {
      return "{\"answers\":[{\"id\":1,\"value\":%s},{\"id\":2,\"value\":%1$s}]}".formatted(value);
    }

    List<Answer> read(String text) {
      return new ReplyReader(request(), words -> words).read(text);
    }

    /** Only a legal change to an item's own value may give it another answer. */
    void check(List<Answer> answers, Mutant mutant) {
      List<Answer> right = read(content());
      assertThat(right).doesNotHaveAnyElementsOfTypes(Answer.Failed.class);
      assertThat(answers).hasSameSizeAs(right);
      for (int i = 0; i < right.size(); i++) {
        boolean changed =
            mutant.place().startsWith("/answers/" + 2 * i / right.size() + "/value")
                && mutant.put().matches(legal);
        if (!changed && !(answers.get(i) instanceof Answer.Failed)) {
          assertThat(answers.get(i))
              .as("%s: %s", question, Ascii.truncate(mutant.text(), 300, "..."))
              .isEqualTo(right.get(i));
        }
      }
    }
  }

  @Test
  void everyTaskIsFuzzed() {
    assertThat(CASES.stream().map(each -> Task.of(each.question()))).contains(Task.values());
  }

  @Test
  void damagedAnswers() {
    var random = new SplittableRandom(1);
    for (Case each : CASES) {
      for (int round = 0; round < 400; round++) {
        Mutant mutant = Mutant.of(each.content(), random);
        each.check(each.read(mutant.text()), mutant);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void damagedEnvelopes(Protocol protocol) throws InterruptedException {
    var random = new SplittableRandom(protocol.name().hashCode());
    Llm llm = llm(protocol);
    int replies = 0;
    for (int round = 0; round < 300; round++) {
      Case each = CASES.get(round % CASES.size());
      Mutant mutant = Mutant.of(protocol.envelope(each.content(), protocol.finished), random);
      server.play(respond(200, mutant.text(), "Connection", "close"));
      try {
        Llm.Reply reply = llm.ask(each.request());
        each.check(reply.answers(), mutant);
        assertThat(reply.usage().input()).isBetween(1L, 2_000L);
        assertThat(reply.usage().output()).isBetween(0L, 100_000L);
        replies++;
      } catch (TufaException e) {
        assertThat(e).hasMessageContaining("other than a model's reply");
      }
    }
    assertThat(replies).isGreaterThan(250);
  }

  @ParameterizedTest
  @EnumSource
  void damagedErrors(Protocol protocol) {
    var random = new SplittableRandom(protocol.name().hashCode());
    String error =
        "{\"error\":{\"code\":429,\"message\":\"No.\",\"details\":[{\"retryDelay\":\"7s\"}]}}";
    List<Integer> statuses = List.of(200, 201, 302, 400, 401, 404, 429, 429, 503, 999);
    List<String> waits =
        List.of("", "-1", "1e9", "9".repeat(40), "999999999", "Fri, 31 Dec 9999 23:59:59 GMT");
    Llm llm = llm(protocol);
    for (int round = 0; round < 60; round++) {
      int status = statuses.get(random.nextInt(statuses.size()));
      String wait = waits.get(random.nextInt(waits.size()));
      String body = Mutant.of(error, random).text();
      server.play(respond(status, body, "Connection", "close", "Retry-After", wait));
      Throwable thrown =
          catchThrowable(
              () ->
                  assertThat(llm.ask(REQUEST).answers())
                      .hasOnlyElementsOfType(Answer.Failed.class));
      if (thrown != null) {
        assertThat(thrown).isInstanceOfAny(TufaException.class, RateLimited.class);
        assertThat(thrown.getMessage()).hasSizeLessThan(1_000);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void anEndlessBodyIsHungUpOn(Protocol protocol) throws InterruptedException {
    server.play(
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          byte[] more = "{\"text\":\"".concat("and on ".repeat(10_000)).getBytes(UTF_8);
          while (true) {
            exchange.getResponseBody().write(more);
          }
        });
    Llm.Reply reply = llm(protocol).ask(REQUEST);
    assertThat(reply.answers()).hasSize(2).hasOnlyElementsOfType(Answer.Failed.class);
    assertThat(reply.usage().output()).isEqualTo(Dialect.OUTPUT_TOKENS);
  }

  private static Case extract(ValueType type, String value, String legal) {
    return new Case(new Question.Extract("it", type), value, legal);
  }
}
