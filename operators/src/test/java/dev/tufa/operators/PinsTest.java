package dev.tufa.operators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.pins.Pins;
import java.util.List;
import org.junit.jupiter.api.Test;

class PinsTest {
  private byte[] saved = Pins.empty().toBytes();

  /** One run of a view, with a new store and a model that says this of every pair. */
  private List<Answer> resolve(Answer verdict) {
    try (var bench = new Bench()) {
      bench.llm.rule = (question, text) -> verdict;
      Pins pins = Pins.fromBytes(saved).orElseThrow();
      List<Answer> spellings =
          Operators.of(bench.context("max_failures=1"), pins)
              .resolve(new Question.Match("same"), Bench.column(List.of("acme a", "acme b")));
      saved = pins.toBytes();
      return spellings;
    }
  }

  @Test
  void spellingsArePinnedOnlyOnceNoPairFails() {
    assertThat(resolve(new Answer.Failed("It refused.", true))).doesNotHaveDuplicates();
    assertThat(resolve(Answer.YES)).containsOnly(new Answer.Value("acme a"));
    assertThat(resolve(Answer.NO)).containsOnly(new Answer.Value("acme a"));
  }
}
