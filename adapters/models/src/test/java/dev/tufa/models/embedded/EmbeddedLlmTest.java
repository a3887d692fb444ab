package dev.tufa.models.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.Shape;
import dev.tufa.core.question.ValueType;
import dev.tufa.core.settings.Settings;
import dev.tufa.models.Models;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the real model, which is downloaded once into the usual cache folder. */
class EmbeddedLlmTest {
  private static final Question SPORTS = new Question.Filter("is about sports");
  private static final String MATCH_REPORT =
      "The striker scored twice as United won the cup final.";
  private static final String FILLER =
      "The central bank left its interest rate unchanged on Tuesday. ";

  private static Models models;

  @BeforeAll
  static void open() {
    models = new Models(Settings.DEFAULTS, System.getenv());
  }

  @AfterAll
  static void close() {
    models.close();
  }

  @Test
  void filtersAndCountsTokens() throws Exception {
    Llm.Reply reply =
        models
            .llm()
            .ask(
                new Llm.Request(SPORTS, List.of(new Llm.Item(MATCH_REPORT), new Llm.Item(FILLER))));
    assertThat(reply.answers()).containsExactly(Answer.YES, Answer.NO);
    assertThat(reply.usage().input()).isBetween(60L, 100L);
    assertThat(reply.usage().output()).isEqualTo(2);
  }

  @Test
  void classifiesAmongMoreLabelsThanAPromptHolds() throws Exception {
    String names =
        "art,books,cars,cooking,fashion,film,finance,football,football stadium design,gardening,health,music,travel,weather";
    var question = classify(Splitter.on(',').splitToList(names));
    assertThat(ask(question, MATCH_REPORT)).isEqualTo(new Answer.Value("football"));
    assertThat(ask(question, FILLER)).isEqualTo(new Answer.Value("finance"));
  }

  @Test
  void classifiesByDescriptions() throws Exception {
    var labels =
        List.of(
            new Label("alpha", "late or lost parcels"),
            new Label("beta", "passwords and signing in"));
    assertThat(ask(new Question.Classify("", labels), "I forgot my password."))
        .isEqualTo(new Answer.Value("beta"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      the order number     | INTEGER | Order #48213 arrived broken.                    | 48213
      the order number     | INTEGER | Where is my parcel?                             |
      the number of guests | BIGINT  | Please book a table for seven guests.           | 7
      the price            | DECIMAL | The price of the sofa was $1,249.50.            | 1249.50
      the city             | VARCHAR | Our new office is in the city of Buenos Aires.  | Buenos Aires
      the delivery date    | DATE    | It was delivered on March 3, 2024 by a courier. | 2024-03-03
      Is the kettle broken? | BOOLEAN | The kettle arrived in pieces.                  | true
      """)
  void extracts(String instruction, ValueType type, String text, String value) throws Exception {
    assertThat(ask(new Question.Extract(instruction, type), text))
        .isEqualTo(value == null ? Answer.NONE : new Answer.Value(value));
  }

  @ParameterizedTest
  @CsvSource({
    "are the same product, Acme wireless mouse M2, Acme M2 wireless mouse, Cast iron pan",
    "is a city in, Paris, France, Japan"
  })
  void matches(String instruction, String text, String match, String other) throws Exception {
    var request =
        new Llm.Request(
            new Question.Match(instruction), List.of(new Llm.Item(text, List.of(other, match))));
    assertThat(models.llm().ask(request).answers()).containsExactly(Answer.NO, Answer.YES);
  }

  @Test
  void readsALongTextToItsEnd() throws Exception {
    String text = FILLER.repeat(45) + "My order number is 77120.";
    assertThat(ask(new Question.Extract("the order number", ValueType.INTEGER), text))
        .isEqualTo(new Answer.Value("77120"));
  }

  @Test
  void saysWhatItCannotRead() throws Exception {
    assertFailed(ask(SPORTS, FILLER.repeat(4_000)), "20,000 characters");
    assertFailed(ask(SPORTS, "前锋在决赛中打进两球。"), "Latin script");
    assertFailed(ask(SPORTS, "⚽ 🏆!"), "emoji");
    assertThat(ask(SPORTS, MATCH_REPORT + " ⚽")).isEqualTo(Answer.YES);
    assertFailed(ask(new Question.Filter(FILLER.repeat(20)), "x"), "100 tokens for an instruction");
    assertFailed(ask(classify(List.of("👍", "👎")), "Great!"), "cannot tell the labels apart");
    var pair = new Llm.Item(FILLER.repeat(25), List.of(FILLER.repeat(25)));
    assertFailed(
        models
            .llm()
            .ask(new Llm.Request(new Question.Match("agree"), List.of(pair)))
            .answers()
            .get(0),
        "512 tokens for a pair");
  }

  @Test
  void stopsWhenInterrupted() throws Exception {
    ask(SPORTS, FILLER);
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> ask(SPORTS, FILLER)).isInstanceOf(InterruptedException.class);
  }

  @Test
  void leansByItsProbabilityOfYes() throws Exception {
    var lean = new Question.Lean("is about sports");
    assertThat(number(lean, MATCH_REPORT)).isStrictlyBetween(0.5, 1.0);
    assertThat(number(lean, FILLER)).isStrictlyBetween(0.0, 0.5);
    assertThat(ask(lean, "前锋在决赛中打进两球。")).isEqualTo(Answer.NONE);
  }

  @Test
  void leansOnTheOpeningOfALongText() throws Exception {
    var request =
        new Llm.Request(
            new Question.Lean("is about sports"), List.of(new Llm.Item(FILLER.repeat(4_000))));
    Llm.Reply reply = models.llm().ask(request);
    assertThat(reply.answers().get(0)).isInstanceOf(Answer.Value.class);
    assertThat(reply.usage().input()).isBetween(200L, 280L);
  }

  @Test
  void scores() throws Exception {
    var score = new Question.Score("how angry the customer is");
    assertThat(number(score, "This is outrageous, you useless thieves!")).isBetween(0.5, 1.0);
    assertThat(number(score, "Thank you, lovely service.")).isBetween(0.0, 0.3);
  }

  @Test
  void fillsARowFieldByField() throws Exception {
    var row =
        new Shape.RowOf(
            ImmutableMap.of(
                "city",
                ValueType.VARCHAR,
                "number_of_guests",
                ValueType.INTEGER,
                "price",
                ValueType.DECIMAL));
    assertThat(
            ask(
                new Question.Structure("the booking", row),
                "Please book a table for seven guests in the city of Lisbon."))
        .isEqualTo(
            new Answer.Value("{\"city\":\"Lisbon\",\"number_of_guests\":\"7\",\"price\":null}"));
  }

  @Test
  void fillsTemplates() throws Exception {
    for (String template : List.of("{0} is a positive review", "Is this review positive? {0}")) {
      assertThat(ask(new Question.Filter(template), "I loved it")).isEqualTo(Answer.YES);
      assertThat(ask(new Question.Filter(template), "It was dreadful")).isEqualTo(Answer.NO);
    }
    var request =
        new Llm.Request(
            new Question.Match("{1} is in {0}"),
            List.of(new Llm.Item("France", List.of("Tokyo", "Paris"))));
    assertThat(models.llm().ask(request).answers()).containsExactly(Answer.NO, Answer.YES);
  }

  @Test
  void writesAFewWords() throws Exception {
    String lines =
        "What is the exchange rate today?\nWhere do your exchange rates come from?\nThe exchange rate looks wrong.";
    assertThat(text(new Question.NameGroup(""), lines))
        .containsIgnoringCase("exchange rate")
        .hasSizeLessThan(30);
    assertThat(ask(new Question.NameGroup(""), "前锋\n决赛")).isEqualTo(Answer.NONE);
    assertThat(ask(new Question.NameGroup(""), MATCH_REPORT + "\nBake some bread."))
        .isEqualTo(Answer.NONE);
    assertThat(text(new Question.Summarize(""), lines)).containsIgnoringCase("exchange rate");
    assertThat(text(new Question.Complete(), "What is the opposite of hot?")).isEqualTo("cold");
    assertFailed(ask(new Question.Complete(), FILLER.repeat(60)), "512 tokens for a prompt");
  }

  @Test
  void summarizesInTheTextsOwnWords() throws Exception {
    var complaints = new Question.Summarize("list the main complaints");
    String review = "Grounds get past the filter and the last mouthful is mud.";
    assertThat(text(complaints, "- " + review)).isEqualTo(review);
    assertThat(text(complaints, "- It leaks" + " and leaks".repeat(60)))
        .startsWith("It leaks and leaks")
        .endsWith("...")
        .hasSizeLessThan(300);
  }

  @Test
  void saysWhatIsBeyondItWithoutADownload(@TempDir Path cache) throws Exception {
    var row = new Shape.RowOf(ImmutableMap.of("names", new Shape.ArrayOf(ValueType.VARCHAR)));
    List<Llm.Item> items = List.of(new Llm.Item("x"));
    try (var fresh =
        new Models(Settings.DEFAULTS.with("cache", cache.toString()), System.getenv())) {
      for (Question question :
          List.of(new Question.Acquire("towns", row), new Question.Structure("people", row))) {
        assertThatThrownBy(() -> fresh.llm().ask(new Llm.Request(question, items)))
            .isInstanceOfSatisfying(
                TufaException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.UNSUPPORTED))
            .hasMessageContainingAll("needs a stronger model", "setting llm");
      }
      assertThat(fresh.llm().ask(new Llm.Request(new Question.Reason(SPORTS), items)).answers())
          .containsExactly(Answer.NONE);
    }
    assertThat(cache).isEmptyDirectory();
  }

  @Test
  void isTheAutomaticSmallModelOfOtherModelsOnceDownloaded() throws Exception {
    ask(SPORTS, FILLER);
    assertThat(models.small(models.llm())).isEmpty();
    Settings hosted = Settings.DEFAULTS.with("llm", "openai:m");
    try (var automatic = new Models(hosted, System.getenv());
        var none = new Models(hosted.with("small", "none"), System.getenv())) {
      assertThat(automatic.small(automatic.llm()).orElseThrow().profile().name())
          .isEqualTo("embedded");
      assertThat(none.small(none.llm())).isEmpty();
    }
  }

  private static String text(Question question, String text) throws InterruptedException {
    return ((Answer.Value) ask(question, text)).text();
  }

  private static double number(Question question, String text) throws InterruptedException {
    return Double.parseDouble(text(question, text));
  }

  private static Question classify(List<String> names) {
    return new Question.Classify("", names.stream().map(name -> new Label(name, "")).toList());
  }

  private static Answer ask(Question question, String text) throws InterruptedException {
    return models
        .llm()
        .ask(new Llm.Request(question, List.of(new Llm.Item(text))))
        .answers()
        .get(0);
  }

  private static void assertFailed(Answer answer, String limit) {
    assertThat(answer)
        .isInstanceOfSatisfying(
            Answer.Failed.class,
            failed -> assertThat(failed.reason()).contains(limit, "setting llm"));
  }
}
