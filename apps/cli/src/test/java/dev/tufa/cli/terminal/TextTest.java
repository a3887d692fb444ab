package dev.tufa.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TextTest {
  @Test
  void whatIsToBeApprovedHidesNothing() {
    assertThat(Text.spelledOut("DROP TABLE a\u200b\u001b")).isEqualTo("DROP TABLE a\\u200b\\u001b");
  }

  @Test
  void measuresWideAndCombiningCharacters() {
    assertThat(Text.width("a日e\u0301🙂")).isEqualTo(6);
  }

  @Test
  void spellsOutWhatCouldMoveTheCursor() {
    assertThat(Text.harmless("a\r\b\u202e\177\n\té"))
        .isEqualTo("a\\u000d\\u0008\\u202e\\u007f\n\té");
  }

  @Property(seed = "1", tries = 300)
  void wrappingFitsAndLosesOnlySpaces(
      @ForAll @Chars({'a', ' ', '日', '\u0301'}) String line,
      @ForAll @IntRange(min = 2, max = 20) int columns) {
    List<String> lines = Text.wrap(line, columns);
    assertThat(lines).allMatch(part -> Text.width(part) <= columns);
    assertThat(String.join("", lines).replace(" ", "")).isEqualTo(line.replace(" ", ""));
  }
}
