package dev.tufa.jdbc;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.NotEmpty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UrlTest {
  @Test
  void readsSourcesThenSettings() {
    assertThat(Url.parse("jdbc:tufa:./year=2020;C:\\my data; llm = ollama:qwen3:4b;llm_key=a==;"))
        .isEqualTo(
            new Url(
                List.of("./year=2020", "C:\\my data"),
                List.of(entry("llm", "ollama:qwen3:4b"), entry("llm_key", "a=="))));
    assertThat(Url.parse("jdbc:tufa:")).isEqualTo(new Url(List.of(), List.of()));
    assertThat(Url.parse("jdbc:tufa:;mode=fast")).isEqualTo(Url.parse("jdbc:tufa:mode=fast"));
  }

  @Property(seed = "1", tries = 300)
  void anyValueSurvives(
      @ForAll @NotEmpty @Chars({'a', ';', '=', '"', ' ', '\n', '/', 'é'}) String text) {
    var url = new Url(List.of(text), List.of(entry("llm_key", text)));
    assertThat(Url.parse(url.text())).isEqualTo(url);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:tufa:x;llm_key=a;hunter2",
        "jdbc:tufa:a/b?llm_key=hunter2",
        "jdbc:tufa:x;llm_key:hunter2",
        "jdbc:tufa:x;llm=openai:x&llm_key=hunter2",
        "jdbc:tufa:x;mode=exact, llm_key=hunter2",
        "jdbc:tufa:x;llm_key=hunter2 budget=$2",
        "jdbc:tufa:x;llm_key=\"hunter2"
      })
  void refusesAMalformedUrlWithoutRepeatingIt(String url) {
    assertThatThrownBy(() -> Url.parse(url))
        .hasMessageContaining("double quotes")
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "//localhost:8765",
        "http://localhost:8765/;mode=fast",
        "remote:url=http://localhost:8765"
      })
  void saysHowToNameAServer(String rest) {
    assertThatThrownBy(() -> Url.parse(Url.PREFIX + rest))
        .hasMessageContaining("jdbc:tufa:remote:http://HOST:PORT");
  }
}
