package dev.tufa.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import java.util.List;
import org.junit.jupiter.api.Test;

class FingerprintTest {
  /** If these change, every stored answer is paid for again. */
  @Test
  void valuesAreFixed() {
    Fingerprint question = new Question.Filter("é").fingerprint();
    assertThat(question).hasToString("17929cdd2d0d7022b52a6c837392ec89");
    assertThat(question.then(Fingerprint.of("a"))).hasToString("84102f9e1a4356d15dff92d56d3b38be");
  }

  @Test
  void partsDoNotRunTogether() {
    assertThat(Fingerprint.of("ab", "c")).isNotEqualTo(Fingerprint.of("a", "bc"));
  }

  @Test
  void labelsCountInAnyOrderAndWithTheirDescriptions() {
    Label calm = new Label("calm", "");
    Label angry = new Label("angry", "");
    assertThat(new Question.Classify("", List.of(calm, angry)).fingerprint())
        .isEqualTo(new Question.Classify("", List.of(angry, calm)).fingerprint())
        .isNotEqualTo(
            new Question.Classify("", List.of(calm, new Label("angry", "rude"))).fingerprint());
  }
}
