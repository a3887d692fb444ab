package dev.tufa.agent.eval;

import static dev.tufa.agent.ScriptedSpeaker.call;
import static dev.tufa.agent.ScriptedSpeaker.change;
import static dev.tufa.agent.ScriptedSpeaker.hang;
import static dev.tufa.agent.ScriptedSpeaker.query;
import static dev.tufa.agent.ScriptedSpeaker.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.agent.ScriptedSpeaker;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.DailyBudget;
import dev.tufa.core.store.Memories;
import dev.tufa.wiring.Parts;
import dev.tufa.wiring.Supplied;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class EvaluationTest {
  private static final List<Question> QUESTIONS =
      List.of(question(1, "A pup is a young dog."), question(2));

  @TempDir Path data;
  @TempDir Path store;

  private final ScriptedSpeaker speaker = new ScriptedSpeaker();
  private Settings settings = Settings.DEFAULTS;

  private static Question question(int number, String... definitions) {
    return new Question(
        number,
        "Who?",
        List.of(definitions),
        new Expected.Text("Rex"),
        Optional.of("SELECT 'Rex'"));
  }

  @BeforeEach
  void prepare() throws IOException {
    Files.writeString(data.resolve("pets.csv"), "name,legs\nPolly,2\n");
    settings = settings.with("store", store.toString());
  }

  private Evaluation open() {
    return new Evaluation(List.of(data.toString()), settings, Map.of(), parts -> speaker);
  }

  private Parts usersOwn() {
    return new Parts(List.of(data.toString()), settings, Map.of(), Supplied.NOTHING);
  }

  private Scores run(int rounds, Budget total) {
    try (Evaluation evaluation = open()) {
      return evaluation.run(QUESTIONS, rounds, total, attempt -> {});
    }
  }

  @Test
  void anAttemptSeesOnlyItsDefinitionsAndChangesNothing() {
    try (Parts parts = usersOwn()) {
      parts.memories().add(Memories.Kind.QUIRK, "Private.", Optional.empty(), Optional.empty());
    }
    ScriptedSpeaker.Turn look = query("SELECT text FROM tufa.memories");
    speaker.then(
        change("CREATE TABLE made AS SELECT 1"),
        query("CREATE TABLE made AS SELECT 1"),
        call("remember", Map.of("kind", "quirk", "text", "Left behind.")),
        look,
        say("Done."),
        look,
        say("Done."));

    Scores scores = run(1, Budget.NONE);

    assertThat(scores.attempts().get(0).calls())
        .extracting(call -> call.error().isEmpty())
        .containsExactly(false, false, false, true);
    assertThat(speaker.heard().get(4).last()).contains("young dog");
    assertThat(speaker.heard().get(6).history().toString())
        .doesNotContain("young dog", "Left behind");
    assertThat(speaker.heard().toString()).doesNotContain("Private", "Rex");
    assertThat(data.toFile().list()).containsExactly("pets.csv");
    try (Parts parts = usersOwn()) {
      assertThat(parts.memories().all())
          .extracting(Memories.Memory::text)
          .containsExactly("Private.");
      assertThat(parts.events().conversations()).isEmpty();
    }
  }

  @Test
  void theTotalBudgetEndsTheRunAndFailsNoAttempt() {
    speaker.otherwise(say("Final answer: Rex"));
    Scores scores = run(100, Budget.ofTokens(6_000));
    assertThat(scores.bill().tokens())
        .isBetween(1L, 6_000L)
        .isEqualTo(110L * speaker.heard().size());
    assertThat(scores.attempts()).allMatch(Attempt::passed);
    assertThat(Scoresheet.lines(scores)).contains("pass@100: not measured");
    assertThat(scores.cutShort().orElseThrow()).contains("Raise --budget");
  }

  @Test
  void anAttemptThatUsesUpItsOwnBudgetFailsAndTheRunGoesOn() {
    settings = settings.with("budget", "6000");
    speaker.otherwise(query("SELECT 1"));
    Scores scores = run(1, Budget.NONE);
    assertThat(scores.cutShort()).isEmpty();
    assertThat(scores.attempts())
        .extracting(Attempt::mark)
        .containsExactly(Attempt.Mark.BUDGET, Attempt.Mark.BUDGET);
  }

  @Test
  void theUsersDailyBudgetCountsAndHolds() {
    settings = settings.with("daily_budget", "6000");
    speaker.otherwise(say("Final answer: Rex"));
    Scores scores = run(100, Budget.NONE);
    assertThat(scores.cutShort().orElseThrow()).contains("daily_budget");
    try (Parts parts = usersOwn()) {
      assertThat(DailyBudget.of(settings, parts.store()).left().tokens())
          .isEqualTo(6_000.0 - scores.bill().tokens())
          .isBetween(1.0, 5_999.0);
    }
  }

  @Test
  void aModelThatCannotBeReachedGetsNoScore() {
    speaker.otherwise(
        heard -> {
          throw new TufaException(ErrorCode.MODEL_KEY, "The key is wrong.");
        });
    assertThat(Scoresheet.lines(run(3, Budget.NONE)))
        .contains("pass@1: not measured", "The run is incomplete. The key is wrong.");
    assertThat(speaker.heard()).hasSize(1);
  }

  @Test
  void stoppingKeepsTheScoresSoFar() {
    try (Evaluation evaluation = open()) {
      speaker.then(say("Final answer: Rex"), hang(evaluation::stop));
      assertThat(Scoresheet.lines(evaluation.run(QUESTIONS, 1, Budget.NONE, attempt -> {})))
          .contains(
              "pass@1: 100.0% over only 1 of 2 questions",
              "The run is incomplete. It was stopped.");
    }
  }

  @Test
  void theAnswersMayNotLieInASource() throws IOException {
    Path file = Files.writeString(data.resolve("questions.txt"), "question: Who?\ntext: Rex");
    try (Evaluation evaluation = open()) {
      assertThatThrownBy(() -> evaluation.read(file))
          .hasMessageContaining("could read the answers");
    }
  }
}
