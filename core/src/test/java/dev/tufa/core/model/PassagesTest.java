package dev.tufa.core.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PassagesTest {
  @Property(seed = "1")
  void everyPassageFitsAndNothingIsLost(
      @ForAll String text, @ForAll @IntRange(min = 1, max = 40) int room) {
    List<String> passages = Passages.of(text, passage -> passage.length() <= room);
    assertThat(passages).allMatch(passage -> passage.length() <= room);
    assertThat(String.join("", passages)).isEqualTo(text);
  }

  @Test
  void neverCutsInsideACharacter() {
    assertThat(Passages.of("𝒳".repeat(101), passage -> passage.length() <= 9))
        .allMatch(passage -> UTF_8.newEncoder().canEncode(passage));
  }

  @Test
  void prefersToCutBetweenSentences() {
    assertThat(
            Passages.of(
                "The first sentence is long. Not this one.", passage -> passage.length() < 30))
        .containsExactly("The first sentence is long. ", "Not this one.");
  }
}
