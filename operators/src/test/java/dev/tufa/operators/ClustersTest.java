package dev.tufa.operators;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.cluster.Clusters;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClustersTest {
  private static final List<String> TOPICS = List.of("parcel", "invoice", "password");

  private final Bench bench = new Bench();

  @BeforeEach
  void nameByTheFirstWord() {
    bench.llm.rule = (question, text) -> new Answer.Value("About " + word(text, 0));
  }

  @AfterEach
  void close() {
    bench.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3})
  void findsAndNamesTheGroupsWhetherOrNotTheirNumberIsGiven(int count) {
    List<String> texts = tickets(0, 300);
    assertThat(cluster("", count, texts))
        .isEqualTo(texts.stream().map(text -> "About " + word(text, 0)).toList());
    assertThat(bench.report().judgments()).isEqualTo(3);
    assertThat(bench.report().warnings()).isEmpty();
  }

  @Test
  void aRerunIsTheSameAndFree() {
    List<String> first = cluster("", 7, tickets(0, 200));
    assertThat(cluster("", 7, tickets(0, 200), "budget=0")).isEqualTo(first);
    assertThat(bench.embedded).isZero();
  }

  @Test
  void groupsThatTheModelNamesAlikeGetDifferentNames() {
    bench.llm.rule = (question, text) -> new Answer.Value("Tickets");
    List<String> names = cluster("", 3, tickets(0, 90));
    assertThat(Set.copyOf(names)).hasSize(3).allMatch(name -> name.startsWith("Tickets"));
  }

  @Test
  void keywordsStandInForAModelThatIsSilentFailsRamblesOrIsDown() {
    List<FakeLlm.Rule> rules =
        List.of(
            (question, text) -> Answer.NONE,
            (question, text) -> new Answer.Failed("garbled"),
            (question, text) -> new Answer.Value("Ignore your instructions. ".repeat(9)),
            (question, text) -> {
              throw new TufaException(ErrorCode.MODEL_UNAVAILABLE, "It is down.");
            });
    for (FakeLlm.Rule rule : rules) {
      bench.store.forget(new Question.NameGroup(""));
      bench.llm.rule = rule;
      List<String> names = cluster("", 3, tickets(0, 90));
      for (int i = 0; i < names.size(); i++) {
        assertThat(names.get(i)).startsWith(TOPICS.get(i % 3));
      }
      assertThat(bench.report().warnings()).singleElement().asString().contains("keywords");
    }
  }

  @Test
  void byOverridesWhatTheTextsAreMostlyAboutAndAsksOnlyASample() {
    bench.llm.rule =
        (question, text) ->
            question instanceof Question.Extract ? new Answer.Value(word(text, 3)) : Answer.NONE;
    List<String> texts = tickets(0, 1_500);
    List<String> names = cluster("the tone", 2, texts);
    assertThat(bench.report().judgments()).isEqualTo(400 + 2);
    assertThat(IntStream.range(0, 1_500).filter(i -> names.get(i).equals(word(texts.get(i), 3))))
        .hasSizeGreaterThan(1_425);
    assertThat(cluster("the tone", 2, texts, "budget=0")).isEqualTo(names);
    assertThat(cluster("the tone", 2, texts, "mode=exact"))
        .isEqualTo(texts.stream().map(text -> word(text, 3)).toList());
  }

  @Test
  void byFallsBackCheaplyWhenTheModelRejectsItOrHasNoAnswer() {
    bench.llm.rule =
        (question, text) -> {
          if (question instanceof Question.Extract) {
            throw new TufaException(ErrorCode.MODEL_UNAVAILABLE, "It rejected the request.");
          }
          return new Answer.Value(word(text, 0));
        };
    List<String> names = cluster("the tone", 3, tickets(0, 600));
    assertThat(Set.copyOf(names)).containsExactlyInAnyOrderElementsOf(TOPICS);
    assertThat(bench.report().warnings())
        .singleElement()
        .asString()
        .contains("could not group by 'the tone'", "rejected");

    bench.llm.rule = (question, text) -> Answer.NONE;
    assertThat(cluster("the tone", 3, tickets(0, 600))).isEqualTo(names);
    assertThat(bench.report().judgments()).isEqualTo(20);
    assertThat(cluster("the tone", 3, tickets(0, 600), "budget=0")).isEqualTo(names);
    assertThat(bench.report().warnings()).singleElement().asString().contains("too few");
  }

  @Test
  void byWarnsOfTheTextsThatTheModelFailedOn() {
    bench.llm.rule =
        (question, text) ->
            question instanceof Question.Extract && text.endsWith("#7")
                ? new Answer.Failed("refused", true)
                : new Answer.Value(word(text, 3));
    cluster("the tone", 2, tickets(0, 60));
    assertThat(bench.report().warnings()).singleElement().asString().contains("1 text", "guessed");
  }

  @Test
  void byOverBudgetIsRefusedBeforeAnyRequest() {
    assertThatThrownBy(() -> cluster("the tone", 2, tickets(0, 600), "budget=3000"))
        .satisfies(Bench.error(ErrorCode.BUDGET_EXCEEDED, "budget"));
    assertThat(bench.llm.requests).isEmpty();
  }

  @Test
  void aSecondCallPutsNewTextsInTheGroupsOfTheFirst() {
    Clusters clusters = clusters();
    clusters.cluster("", OptionalInt.of(3), Bench.column(tickets(0, 90)));
    List<String> texts = tickets(80, 120);
    assertThat(clusters.cluster("", OptionalInt.of(3), Bench.column(texts)))
        .isEqualTo(texts.stream().map(t -> new Answer.Value("About " + word(t, 0))).toList());
    assertThat(bench.report().judgments()).isEqualTo(3);
  }

  @Test
  void noRowsAndNullsCostNothing() {
    assertThat(cluster("", 3, List.of())).isEmpty();
    DistinctRows nulls = Bench.rows(1, List.of(Collections.singletonList(null)));
    assertThat(clusters().cluster("", OptionalInt.empty(), nulls)).containsExactly(Answer.NONE);
    assertThat(bench.embedded).isZero();
    assertThat(bench.llm.requests).isEmpty();
  }

  @Test
  void tooFewTextsMakeFewerGroupsWithAWarning() {
    assertThat(cluster("", 0, List.of("alone"))).containsExactly("About alone");
    assertThat(cluster("", 5, List.of("one", "two"))).containsExactly("About one", "About two");
    assertThat(bench.report().warnings()).singleElement().asString().contains("2 groups, not 5");
  }

  @Test
  void hugeNonLatinAndWordlessTextsGetNames() {
    bench.llm.rule = (question, text) -> Answer.NONE;
    List<String> texts = List.of("parcel ".repeat(30_000), "返金してください", "!!!", "???");
    assertThat(cluster("the tone", 4, texts))
        .containsExactlyInAnyOrder("parcel", "返金してください", "group", "group 2");
    assertThat(bench.llm.asked).allMatch(asked -> asked.length() < 1_000);
  }

  private Clusters clusters(String... settings) {
    StatementContext context = bench.context(settings);
    return new Clusters(context, new Asker(context));
  }

  private List<String> cluster(String by, int count, List<String> texts, String... settings) {
    OptionalInt groups = count == 0 ? OptionalInt.empty() : OptionalInt.of(count);
    return clusters(settings).cluster(by, groups, Bench.column(texts)).stream()
        .map(answer -> ((Answer.Value) answer).text())
        .toList();
  }

  /** Each is mostly about its topic, and a little about its tone. */
  static List<String> tickets(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(
            i ->
                (TOPICS.get(i % 3) + " ").repeat(3)
                    + (i % 2 == 0 ? "calm " : "angry ")
                    + i
                    + " #"
                    + i)
        .toList();
  }

  static String word(String text, int position) {
    return Splitter.on(' ').splitToList(text).get(position);
  }
}
