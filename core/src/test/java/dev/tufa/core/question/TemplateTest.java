package dev.tufa.core.question;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TemplateTest {
  @Test
  void textsStayAsTheyAre() {
    assertThat(Template.fill("{1} is in {0}, {0}", List.of("{1} $1", "\\")))
        .isEqualTo("\\ is in {1} $1, {1} $1");
    assertThat(Template.fill("{0} and {1}", List.of("a"))).isEqualTo("a and {1}");
  }
}
