package dev.tufa.cost;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.Shape;
import dev.tufa.core.question.ValueType;
import java.util.List;
import java.util.stream.Stream;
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

  @Test
  void anAnswerGrowsWithItsShape() {
    var row = new Shape.RowOf(ImmutableMap.of("a", ValueType.DATE, "b", ValueType.VARCHAR));
    assertThat(
            Stream.of(
                    new Question.Filter("x"),
                    new Question.Structure("x", row),
                    new Question.Structure("x", new Shape.ArrayOf(row)),
                    new Question.Summarize("x"),
                    new Question.Acquire("x", row))
                .map(Tokens::ofAnswer))
        .containsExactly(7, 31, 109, 250, 780);
  }

  private static long input(String first, String second) {
    var items = List.of(new Llm.Item("x", List.of(first)), new Llm.Item("y", List.of(second)));
    var request = new Llm.Request(new Question.Match("same"), items);
    return Tokens.of(request, PricesTest.profile("x", "x", false)).input();
  }
}
