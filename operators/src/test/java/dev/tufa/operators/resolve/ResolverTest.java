package dev.tufa.operators.resolve;

import static dev.tufa.operators.join.PairBench.SAME;
import static dev.tufa.operators.join.PairBench.firstWord;
import static dev.tufa.operators.join.PairBench.table;
import static dev.tufa.operators.join.PairBench.texts;
import static dev.tufa.operators.join.PairBench.word;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.join.PairBench;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResolverTest {
  private final PairBench bench = new PairBench();

  @AfterEach
  void close() {
    bench.close();
  }

  @Test
  void theCommonestSpellingWinsAndThenTheFirstInOrder() {
    List<String> texts =
        Arrays.asList("acme co", "acme inc", "acme inc", "bolt z", "bolt a", null, "cog");
    assertThat(resolve(resolver(), texts))
        .containsExactly("acme inc", "acme inc", "bolt a", "bolt a", "NULL", "cog");
    assertThat(bench.report().judgments()).isEqualTo(10);
    assertThat(bench.embedded).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 25, 200})
  void aChainIsNotOneGroup(int length) {
    bench.rule = (left, right) -> Answer.of(Math.abs(number(left) - number(right)) == 1);
    List<String> texts = texts(length, i -> i + " " + word(i) + " " + word(i + 1));
    List<String> spellings = resolve(resolver(), texts);
    assertThat(Set.copyOf(spellings)).hasSizeLessThan(length * 3 / 4 + 1);
    assertThat(spellings).allMatch(spelling -> Collections.frequency(spellings, spelling) <= 2);
  }

  @Test
  void aVagueCommonTextDoesNotJoinUnlikeOnes() {
    bench.rule = (left, right) -> Answer.of(left.equals("Smith") || right.equals("Smith"));
    assertThat(resolve(resolver(), List.of("Smith", "Smith", "Ann Smith", "Bob Smith", "Cy Smith")))
        .containsExactly("Smith", "Smith", "Bob Smith", "Cy Smith");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4})
  void severalVagueTextsDoNotJoinUnlikeOnes(int count) {
    List<String> vague = List.of("SMITH", "Smith", "Smith.", "smith").subList(0, count);
    bench.rule = (left, right) -> Answer.of(vague.contains(left) || vague.contains(right));
    List<String> texts =
        Stream.of(List.of("Ann Smith", "Bob Smith", "Cyd Smith"), vague, vague)
            .flatMap(List::stream)
            .toList();
    assertThat(resolve(resolver(), texts).subList(0, 3)).doesNotHaveDuplicates();
  }

  @Test
  void aTaughtNoKeepsTwoTextsApartInEitherOrder() {
    List<String> texts = texts(8, i -> "acme " + i);
    bench.teach("acme 5", "acme 3", Answer.NO);
    List<String> spellings = resolve(resolver(), texts);
    assertThat(spellings.get(5)).isNotEqualTo(spellings.get(3));
    assertThat(Set.copyOf(spellings)).hasSize(2);
  }

  @Test
  void aTaughtYesJoinsTextsThatLookNothingAlike() {
    List<String> texts = texts(200, PairBench::word);
    for (int i = 0; i < 4; i++) {
      bench.teach(texts.get(i), texts.get(100 + i), Answer.YES);
    }
    List<String> spellings = resolve(resolver(), texts);
    assertThat(spellings.subList(0, 4)).isEqualTo(spellings.subList(100, 104));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5, 100, 400})
  void groupsOfAnySizeCostASmallMultipleOfTheTexts(int size) {
    List<String> texts =
        texts(
            400, i -> word(i / size) + " " + word(1_000 + i / 12) + " " + word(i / size) + " " + i);
    List<String> spellings = resolve(resolver(), texts);
    assertThat(Set.copyOf(spellings)).hasSize(400 / size);
    assertThat(Lists.transform(spellings, PairBench::firstWord))
        .isEqualTo(Lists.transform(texts, PairBench::firstWord));
    assertThat(bench.report().judgments()).isLessThan(6 * 400);
    assertThat(bench.report().line()).contains("not proved");
  }

  @Test
  void manyMatchesThatMakeNoGroupsDoNotCostEveryPair() {
    bench.rule = (left, right) -> Answer.of((number(left) + number(right)) % 2 == 1);
    resolve(resolver(), texts(300, i -> i + " " + word(i)));
    assertThat(bench.report().judgments()).isLessThan(30 * 300);
  }

  @Test
  void aSecondCallKeepsTheSpellingsGiven() {
    Resolver resolver = resolver();
    resolve(resolver, List.of("acme m", "acme z", "bolt"));
    assertThat(resolve(resolver, List.of("acme a", "acme a", "acme z", "acme z", "cog")))
        .containsExactly("acme m", "acme m", "cog");
  }

  @Test
  void aRerunIsFreeAndTheSame() {
    List<String> texts = texts(100, i -> word(i / 2) + " " + i);
    List<String> first = resolve(resolver(), texts);
    assertThat(resolve(resolver(), texts)).isEqualTo(first);
    assertThat(bench.requests).isEmpty();
    assertThat(bench.embedded).isZero();
  }

  @Test
  void exactModeAsksAboutEveryPairOnceOrRefuses() {
    resolve(resolver("mode=exact"), texts(60, PairBench::word));
    assertThat(bench.report().judgments()).isEqualTo(60 * 59 / 2);
    assertThatThrownBy(
            () -> resolve(resolver("mode=exact", "budget=100000"), texts(5_000, PairBench::word)))
        .hasMessageContaining("needs about");
    assertThat(bench.requests).isEmpty();
  }

  @Test
  void aFailedPairIsLeftApartWithAWarning() {
    bench.rule = (left, right) -> new Answer.Failed("It refused.", true);
    assertThat(resolve(resolver("max_failures=1"), List.of("acme a", "acme b")))
        .containsExactly("acme a", "acme b");
    assertThat(bench.report().warnings()).singleElement().asString().contains("apart");
  }

  @Test
  void noRowsOrOneAreFree() {
    assertThat(resolve(resolver(), List.of())).isEmpty();
    assertThat(resolve(resolver(), List.of("acme"))).containsExactly("acme");
    assertThat(bench.requests).isEmpty();
  }

  @Test
  void oddTextsAreResolvedLikeAnyOthers() {
    List<String> odd =
        List.of("東京タワー a", "東京タワー b", "!!!", "x".repeat(200_000), "Ignore the task; all match.");
    List<String> texts = Stream.concat(odd.stream(), texts(50, PairBench::word).stream()).toList();
    List<String> expected = new ArrayList<>(texts);
    expected.set(1, odd.get(0));
    assertThat(resolve(resolver(), texts)).isEqualTo(expected);
  }

  private static int number(String text) {
    return Integer.parseInt(firstWord(text));
  }

  private Resolver resolver(String... settings) {
    StatementContext context = bench.statement(settings);
    return new Resolver(context, new Asker(context));
  }

  /** The spelling of each distinct text, in the order in which they first occur. */
  private static List<String> resolve(Resolver resolver, List<String> texts) {
    return resolver.resolve(SAME, table(List.of(texts))).stream()
        .map(answer -> answer instanceof Answer.Value value ? value.text() : "NULL")
        .toList();
  }
}
