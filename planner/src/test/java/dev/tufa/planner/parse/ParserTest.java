package dev.tufa.planner.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.TufaException;
import dev.tufa.grammar.generated.GrammarConstants;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParserTest {
  @Test
  void cutsAScriptOnlyAtItsOwnSemicolons() {
    String script =
        "-- a; b\nSELECT ';' AS \";\" /* ; */ FROM t;;\r\nSET mode = fast; -- done;\nSELECT 'open; ended";

    assertThat(Parser.split(script))
        .containsExactly(
            "SELECT ';' AS \";\" /* ; */ FROM t", "SET mode = fast", "SELECT 'open", "ended");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
      SET budget = $0.50;       # budget # $0.50
      set budget to 1,000,000   # budget # 1,000,000
      SET mode = 'it''s'        # mode   # it's
      SET seed = -4 -- any      # seed   # -4
      """)
  void readsASettingsValueAsText(String sql, String name, String value) {
    assertThat(Parser.parse(sql)).isEqualTo(new Statement.Assignment(name, value));
  }

  @Test
  void takesEveryUnreservedKeywordAsAName() {
    List<String> words =
        Arrays.stream(GrammarConstants.tokenImage)
            .filter(image -> image.matches("\"[A-Z_]+\""))
            .map(image -> image.replace("\"", ""))
            .filter(word -> !Keywords.RESERVED.contains(word))
            .toList();

    assertThat(words)
        .hasSizeGreaterThan(500)
        .allSatisfy(
            word -> {
              String sql =
                  "SELECT #, # + 1, t.#, 1 AS # FROM # t WHERE # > 1 AND NOT # AND # MEANS 'x' GROUP BY # ORDER BY # DESC, #";
              assertThat(Parser.parse(sql.replace("#", word))).isInstanceOf(Statement.Query.class);
            });
  }

  @Property(seed = "1", tries = 2_000)
  void answersAnyJumbleWithAStatementOrAMessage(
      @ForAll
          @StringLength(max = 14)
          @Chars({
            '\'', '"', '(', ')', '/', '*', '+', '-', '\n', '\r', '\t', ' ', ';', ':', '?', '.', ',',
            'a', '1', '[', '{', 'é'
          })
          String jumble) {
    String sql = "SELECT " + jumble;
    assertThat(Parser.split(sql)).first().asString().startsWith("SELECT");
    try {
      assertThat(Parser.parse(sql)).isInstanceOf(Statement.Query.class);
    } catch (TufaException e) {
      // A hint is not shown, since it may hold a key.
      assertThat(e.getMessage()).startsWith("Syntax error").containsAnyOf("^", "write hints as");
    }
  }
}
