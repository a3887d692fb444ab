package dev.tufa.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Question;
import java.util.List;
import org.junit.jupiter.api.Test;

class TokensTest {
  @Test
  void otherScriptsTakeMoreTokensThanEnglish() {
    assertThat(Tokens.of("a".repeat(400))).isEqualTo(105);
    assertThat(Tokens.of("語".repeat(400))).isEqualTo(305);
  }

  @Test
  void sharedCandidatesAreCountedOnce() {
    String candidate = "a".repeat(400);
    assertThat(input(candidate, "b".repeat(400)) - input(candidate, candidate))
        .isEqualTo(Tokens.of(candidate));
  }

  private static long input(String first, String second) {
    var items = List.of(new Llm.Item("x", List.of(first)), new Llm.Item("y", List.of(second)));
    var request = new Llm.Request(new Question.Match("same"), items);
    return Tokens.of(request, PricesTest.profile("x", "x", false)).input();
  }
}
