package dev.tufa.operators;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.TufaException;
import dev.tufa.core.model.Passages;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.bulk.BulkAnswers;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.bulk.LocalBulk;
import dev.tufa.operators.bulk.Page;
import dev.tufa.operators.classify.LabelTopic;
import dev.tufa.operators.filter.ConditionTopic;
import dev.tufa.operators.routing.BulkCascade;
import dev.tufa.operators.routing.Topic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The cascade on rows that workers hold: made-up texts, of which a fifth have "red". */
@Tag("slow")
class BulkCascadeTest {
  private static final List<String> TEXTS = LargeInputTest.texts(60_000);
  private static final Question.Filter RED = new Question.Filter("red");

  private final Bench bench = new Bench();

  @AfterEach
  void close() {
    bench.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode=certified", "mode=fast"})
  void aFilterKeepsItsPromiseAndARerunIsFreeHoweverThePagesAreCut(String mode) {
    List<String> answers = filter(Bench.means("red"), rows(TEXTS, 4_096), mode);

    assertThat(wrong(answers, BulkCascadeTest::isRed)).isLessThan(60_000 / 100);
    assertThat(bench.llm.asked).hasSizeLessThan(1_500).doesNotHaveDuplicates();
    assertThat(bench.report().toString()).contains(mode.endsWith("fast") ? "Aimed" : "Proved");
    assertThat(filter(Bench.means("red"), rows(TEXTS, 7_000), mode, "budget=0")).isEqualTo(answers);
  }

  @Test
  void aStoppedAuditGoesOnWithItsOwnDraws() {
    BulkRows rows = rows(TEXTS, 4_096);
    List<String> whole = filter(Bench.means("red"), rows);
    List<String> askedAtOnce = List.copyOf(bench.llm.asked);
    bench.store.forget(RED);
    bench.llm.asked.clear();

    bench.llm.rule =
        (question, text) -> {
          if (askedAtOnce.size() - bench.llm.asked.size() < 40) {
            throw new TufaException(ErrorCode.MODEL_QUOTA, "spent");
          }
          return FakeLlm.HAS_WORD.answer(question, text);
        };
    assertThatThrownBy(() -> filter(Bench.means("red"), rows)).hasMessage("spent");
    bench.llm.rule = FakeLlm.HAS_WORD;

    assertThat(filter(Bench.means("red"), rows)).isEqualTo(whole);
    assertThat(bench.llm.asked).containsExactlyInAnyOrderElementsOf(askedAtOnce);
  }

  @Test
  void storedAnswersTeachAFilterOverMoreRows() {
    filter(Bench.means("red"), rows(TEXTS.subList(0, 50_000), 4_096));
    long first = bench.report().judgments();

    filter(Bench.means("red"), rows(TEXTS, 4_096));

    assertThat(bench.report().judgments()).isPositive().isLessThan(first - 100);
  }

  @Test
  void aPersonsAnswersOutrankEveryGuess() {
    Map<Fingerprint, Answer> lessons = new HashMap<>();
    TEXTS
        .subList(0, 50)
        .forEach(text -> lessons.put(Fingerprint.of(text), Answer.of(!text.contains("red"))));
    bench.store.teach(RED, lessons);

    List<String> answers = filter(Bench.means("red"), rows(TEXTS, 4_096));

    assertThat(wrong(answers.subList(0, 50), BulkCascadeTest::isRed)).isEqualTo(50);
  }

  @Test
  void rowsThatTheEngineHasDecidedAreNeitherAskedNorGuessed() {
    List<List<String>> table =
        IntStream.range(0, TEXTS.size())
            .filter(row -> row % 3 > 0)
            .mapToObj(row -> List.of(TEXTS.get(row), String.valueOf(row % 2 == 0)))
            .collect(Collectors.toCollection(ArrayList::new));
    table.add(Arrays.asList(null, "false"));
    var condition = new Condition.Or(List.of(new Condition.Given(1), Bench.means("red")));

    List<String> answers = filter(condition, LocalBulk.of(Bench.rows(2, table), 4_096));

    assertThat(answers.get(table.size() - 1)).isNull();
    Set<String> asked = Set.copyOf(bench.llm.asked);
    assertThat(IntStream.range(0, table.size()).filter(row -> table.get(row).get(1).equals("true")))
        .hasSize(20_000)
        .allMatch(
            row ->
                answers.get(row).equals("true")
                    && !asked.contains("red: " + table.get(row).get(0)));
  }

  @Test
  void aFailedAnswerIsNullAndReported() {
    Set<String> failed = ConcurrentHashMap.newKeySet();
    bench.llm.rule =
        (question, text) -> {
          if (text.endsWith("07")) {
            failed.add(text);
            return new Answer.Failed("refused", true);
          }
          return FakeLlm.HAS_WORD.answer(question, text);
        };

    BulkAnswers answers =
        run(filterOf(Bench.means("red")), rows(TEXTS, 4_096), "max_failures=0.5").orElseThrow();

    assertThat(answers.failures()).isNotEmpty().hasSameSizeAs(failed);
    SortedMap<Long, String> values = LocalBulk.values(answers.pages());
    assertThat(answers.failures().keySet()).allMatch(row -> values.get(row.number()) == null);
  }

  @Test
  void answersThatCannotBeLearntAreAskedFor() {
    Function<String, String> chance =
        text -> String.valueOf(new SplittableRandom(text.hashCode()).nextBoolean());
    bench.llm.rule = (question, text) -> Answer.of(chance.apply(text).equals("true"));

    List<String> answers = filter(Bench.means("red"), rows(TEXTS.subList(0, 25_000), 4_096));

    assertThat(wrong(answers, chance)).isLessThan(25_000 / 10);
    assertThat(bench.llm.asked).doesNotHaveDuplicates();
  }

  @Test
  void classifyKeepsItsPromiseAndARerunIsFree() {
    Function<String, String> colour = text -> text.contains("red") ? "red" : "grey";
    bench.llm.rule = (question, text) -> new Answer.Value(colour.apply(text));
    var question = new Question.Classify("", List.of(new Label("red", ""), new Label("grey", "")));
    Function<StatementContext, Topic> topic =
        context -> new LabelTopic(context, new Asker(context), question, 1);

    List<String> answers = values(run(topic, rows(TEXTS, 4_096)));

    assertThat(wrong(answers, colour)).isLessThan(60_000 / 20);
    assertThat(bench.llm.asked).hasSizeLessThan(1_500).doesNotHaveDuplicates();
    assertThat(values(run(topic, rows(TEXTS, 4_096), "budget=0"))).isEqualTo(answers);
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode=exact", "recall=1 precision=1"})
  void itDeclinesWhereEveryRowMustBeAskedAbout(String settings) {
    assertThat(run(filterOf(Bench.means("red")), rows(TEXTS, 4_096), settings.split(" ")))
        .isEmpty();
    assertThat(bench.llm.asked).isEmpty();
  }

  @Test
  void itDeclinesWhereEveryAnswerIsStored() {
    List<String> texts = TEXTS.subList(0, 10_000);
    bench.statement("mode=exact").filter(Bench.means("red"), Bench.column(texts), 1);

    assertThat(run(filterOf(Bench.means("red")), rows(texts, 4_096))).isEmpty();
  }

  @Test
  void noGuessOverrulesAStoredAnswer() {
    Function<String, String> truth =
        text -> String.valueOf(text.contains("red") != (text.hashCode() % 100 == 0));
    bench.llm.rule = (question, text) -> Answer.of(truth.apply(text).equals("true"));
    bench
        .statement("mode=exact")
        .filter(Bench.means("red"), Bench.column(TEXTS.subList(0, 30_000)), 1);

    List<String> answers = filter(Bench.means("red"), rows(TEXTS, 4_096));

    assertThat(wrong(answers.subList(0, 30_000), truth)).isZero();
    assertThat(wrong(answers, truth)).as("the others are guessed").isPositive();
  }

  @Test
  void rareTextsAreGuessedThoughTheCommonOnesAreStored() {
    bench
        .statement("mode=exact")
        .filter(Bench.means("red"), Bench.column(TEXTS.subList(0, 9_000)), 1);
    List<Page.Row> rows =
        IntStream.range(0, 30_000)
            .mapToObj(row -> new Page.Row(row, row < 9_000 ? 5_000 : 1, List.of(TEXTS.get(row))))
            .toList();

    assertThat(run(filterOf(Bench.means("red")), LocalBulk.of(new Page(1, rows).distinct(), 4_096)))
        .isPresent();
  }

  @Test
  void anEarlierStagesFailureIsReportedAgain() {
    StatementContext context = bench.context("mode=fast");
    var asker = new Asker(context);
    var failure = new Answer.Failed("refused", true);
    asker.decide(RED, Fingerprint.of(TEXTS.get(7)), failure);
    var topic = new ConditionTopic(context, asker, Bench.means("red"), Claim.ofFilter(0.9, 0.9));

    BulkAnswers answers =
        BulkCascade.run(context, asker, topic, rows(TEXTS.subList(0, 10_000), 4_096), 1)
            .orElseThrow();

    assertThat(answers.failures())
        .containsExactly(Map.entry(new Page.Row(7, 1, List.of(TEXTS.get(7))), failure));
  }

  @Test
  void aTextThatIsTooLongIsRefusedBeforeAnyIsAskedAbout() {
    List<String> texts = new ArrayList<>(TEXTS);
    texts.add("x".repeat(Passages.MOST_CHARACTERS + 1));

    assertThatThrownBy(() -> filter(Bench.means("red"), rows(texts, 4_096)))
        .hasMessageContaining("CHUNKS");
    assertThat(bench.llm.asked).isEmpty();
  }

  @CanIgnoreReturnValue
  private List<String> filter(Condition condition, BulkRows rows, String... settings) {
    return values(run(filterOf(condition), rows, settings));
  }

  private static Function<StatementContext, Topic> filterOf(Condition condition) {
    return context ->
        new ConditionTopic(context, new Asker(context), condition, Claim.ofFilter(0.9, 0.9));
  }

  private Optional<BulkAnswers> run(
      Function<StatementContext, Topic> topic, BulkRows rows, String... settings) {
    StatementContext context = bench.context(settings);
    return BulkCascade.run(context, new Asker(context), topic.apply(context), rows, 1);
  }

  private static List<String> values(Optional<BulkAnswers> answers) {
    return new ArrayList<>(LocalBulk.values(answers.orElseThrow().pages()).values());
  }

  private static String isRed(String text) {
    return String.valueOf(text.contains("red"));
  }

  private static BulkRows rows(List<String> texts, int pageSize) {
    return LocalBulk.of(Bench.column(texts), pageSize);
  }

  private static long wrong(List<String> answers, Function<String, String> truth) {
    return IntStream.range(0, answers.size())
        .filter(row -> !truth.apply(TEXTS.get(row)).equals(answers.get(row)))
        .count();
  }
}
