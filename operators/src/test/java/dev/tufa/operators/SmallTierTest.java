package dev.tufa.operators;

import static dev.tufa.operators.TierBench.good;
import static dev.tufa.operators.TierBench.lean;
import static dev.tufa.operators.TierBench.quality;
import static dev.tufa.operators.TierBench.secret;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Bill;
import dev.tufa.core.meter.Tier;
import dev.tufa.core.question.Answer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Filters texts about which only the small model can know anything. */
@Tag("slow")
class SmallTierTest {
  private static final List<String> TEXTS = Bench.numbered(1_500);

  private final TierBench bench = new TierBench();

  @BeforeEach
  void giveRules() {
    bench.llm.rule = (question, text) -> Answer.of(good(text));
    bench.small.rule = (question, text) -> lean(good(text) ? 0.9 : 0.1);
  }

  @AfterEach
  void close() {
    bench.close();
  }

  @ParameterizedTest
  @CsvSource({"0.9, 0.1", "1, 0", "0.2, 0.02", "0, 1"})
  void itsOwnThresholdIsNeverTrusted(double ifGood, double ifNot) {
    bench.small.rule = (question, text) -> lean(good(text) ? ifGood : ifNot);
    assertThat(quality(TEXTS, bench.filter(TEXTS))).isGreaterThan(0.95);
    assertThat(bench.report().judgments()).isLessThan(450).isEqualTo(bench.llm.asked.size());
    assertThat(bench.report().tiers().get(Tier.SMALL_MODEL)).isGreaterThan(900);
    assertThat(bench.small.asked).doesNotHaveDuplicates();
  }

  @Test
  void itIsAskedOnlyAboutDoubtfulRows() {
    List<String> texts = new ArrayList<>(TEXTS.subList(0, 600));
    Bench.numbered(6_000).forEach(text -> texts.add("plainly not this one, " + text));
    bench.llm.rule = (question, text) -> Answer.of(good(text) && !text.startsWith("plainly"));
    bench.filter(texts);
    // The unlearnable texts cast some doubt on the plain ones too; how much varies with the seed.
    assertThat(bench.small.asked).hasSizeBetween(400, 5_000);
    assertThat(bench.report().tiers().get(Tier.EMBEDDING)).isGreaterThan(1_000);
  }

  @Test
  void aRerunIsFreeAndCreditsTheSameTiers() {
    List<Answer> first = bench.filter(TEXTS);
    Map<Tier, Long> tiers = bench.report().tiers();
    assertThat(tiers.values().stream().mapToLong(rows -> rows).sum()).isEqualTo(TEXTS.size());
    assertThat(bench.filter(TEXTS, "budget=0")).isEqualTo(first);
    assertThat(bench.small.asked).isEmpty();
    assertThat(bench.report().tiers()).isEqualTo(tiers);
  }

  @Test
  void opinionsAreStoredButNeverAsAnswers() {
    bench.filter(TEXTS);
    Set<String> consulted = Set.copyOf(bench.small.asked);
    long judged = bench.report().judgments();
    bench.filter(TEXTS, "recall=0.95");
    assertThat(bench.small.asked).noneMatch(consulted::contains);
    judged += bench.report().judgments();
    bench.filter(TEXTS, "mode=exact");
    assertThat(bench.report().judgments()).isEqualTo(TEXTS.size() - judged);
    assertThat(bench.small.asked).isEmpty();
  }

  @Test
  void theSettingIsPartOfTheStage() {
    bench.filter(TEXTS);
    bench.filter(TEXTS, "small=none");
    assertThat(bench.report().tiers()).doesNotContainKey(Tier.SMALL_MODEL);
  }

  @Test
  void aStoppedAuditGoesOnWithoutNewOpinions() {
    bench.filter(TEXTS);
    long all = bench.report().judgments();
    try (var other = new TierBench()) {
      other.small.rule = bench.small.rule;
      other.llm.rule = bench.llm.rule;
      String budget = "budget=" + (bench.report().bill().tokens() - 100);
      assertThatThrownBy(() -> other.filter(TEXTS, budget))
          .satisfies(Bench.error(ErrorCode.BUDGET_EXCEEDED, "skips the audit"));
      long before = other.report().judgments();
      other.filter(TEXTS);
      assertThat(other.small.asked).isEmpty();
      assertThat(before + other.report().judgments()).isLessThan(all + 100);
    }
  }

  @Test
  void aFreeModelCostsNothingAndAPaidOneItsOwnPrice() {
    bench.filter(TEXTS);
    assertThat(bench.report().small()).isEqualTo(Bill.NONE);
    bench.small.profile = TierBench.PAID;
    bench.filter(TEXTS, "llm_price=100/100");
    Bill bill = bench.report().small();
    assertThat(bill.tokens()).isGreaterThan(15_000);
    assertThat(1e6 * bill.dollars() / bill.tokens()).isBetween(0.1, 0.4);
  }

  @Test
  void aPaidModelIsHeldToTheBudget() {
    bench.small.profile = TierBench.PAID;
    assertThatThrownBy(() -> bench.filter(TEXTS, "budget=10000"))
        .satisfies(Bench.error(ErrorCode.BUDGET_EXCEEDED, "small=none"));
    assertThat(bench.report().bill().tokens()).isLessThanOrEqualTo(10_000);
  }

  @Test
  void failuresAndNonsenseOnlyLeaveTextsWithoutAnOpinion() {
    List<Answer> useless =
        List.of(Answer.NONE, new Answer.Failed("no"), new Answer.Value("NaN"), Answer.YES);
    bench.small.rule = (question, text) -> useless.get((int) (4 * secret(text, 1)));
    assertThat(quality(TEXTS, bench.filter(TEXTS))).isGreaterThan(0.9);
    assertThat(bench.report().unanswered()).isZero();
    assertThat(bench.report().warnings()).isEmpty();
    assertThat(bench.report().tiers()).doesNotContainKey(Tier.SMALL_MODEL);
  }

  @Test
  void anOutageStopsTheStatementOnlyIfTheModelWasNamed() {
    bench.small.rule =
        (question, text) -> {
          throw new TufaException(ErrorCode.MODEL_UNAVAILABLE, "It is down.");
        };
    assertThatThrownBy(() -> bench.filter(TEXTS)).hasMessage("It is down.");
    assertThat(quality(TEXTS, bench.filter(TEXTS, "small=auto", "time_price=0")))
        .isGreaterThan(0.9);
    assertThat(bench.report().warnings())
        .containsExactly("The small model was left out. It is down.");
  }

  @Test
  void autoKeepsAModelThatPays() {
    bench.filter(TEXTS, "small=auto", "time_price=0.1");
    assertThat(bench.report().judgments()).isLessThan(450);
  }

  /** The saving is judged by a forecast, which sometimes falls by chance. */
  @Test
  void autoUsuallyDropsAModelThatKnowsNothing() {
    assertThat(IntStream.rangeClosed(1, 10).filter(SmallTierTest::dropsAUselessModel).count())
        .isGreaterThan(5);
  }

  private static boolean dropsAUselessModel(int seed) {
    try (var fresh = new TierBench()) {
      fresh.llm.rule = (question, text) -> Answer.of(good(text));
      fresh.small.rule = (question, text) -> lean(secret(text, 1));
      fresh.filter(TEXTS, "small=auto", "time_price=0.1", "seed=" + seed);
      assertThat(fresh.small.asked).hasSizeGreaterThan(200);
      return fresh.small.asked.size() < 600
          && !fresh.report().tiers().containsKey(Tier.SMALL_MODEL);
    }
  }

  @Test
  void autoDoesNotTryAModelThatIsTooSlow() {
    bench.filter(TEXTS, "small=auto", "time_price=100");
    assertThat(bench.small.asked).isEmpty();
  }
}
