package dev.tufa.agent.web.chat;

import static dev.tufa.agent.ScriptedSpeaker.call;
import static dev.tufa.agent.ScriptedSpeaker.change;
import static dev.tufa.agent.ScriptedSpeaker.hang;
import static dev.tufa.agent.ScriptedSpeaker.query;
import static dev.tufa.agent.ScriptedSpeaker.say;
import static dev.tufa.agent.web.chat.ServedChat.MARKUP;
import static dev.tufa.agent.web.chat.ServedChat.REFUNDS;
import static dev.tufa.agent.web.chat.ServedChat.SAVE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.tufa.agent.conversation.Limits;
import dev.tufa.agent.web.Browser;
import dev.tufa.core.store.Memories;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@Tag("slow")
@Timeout(180)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ChatPageTest {
  private Browser browser;
  private ServedChat served;

  @BeforeAll
  void startBrowser(@TempDir Path scratch) {
    browser = new Browser(scratch);
  }

  @AfterAll
  void stopBrowser() {
    Optional.ofNullable(browser).ifPresent(Browser::close);
  }

  @BeforeEach
  void prepare(@TempDir Path scratch) throws IOException {
    served = new ServedChat(scratch);
  }

  @AfterEach
  void stop() {
    served.close();
  }

  @Test
  void aWholeConversationSurvivesReloads() throws IOException {
    open(true);
    var bars =
        Map.of("sql", "SELECT body, id FROM notes", "kind", "bar", "x", "body", "title", "Ids");
    served.speaker.then(query(REFUNDS), call("chart", bars), say("**Two** notes:\n- `1`\n- `2`"));
    var unused = served.llm.hang();
    ask("Who wants a refund?");
    browser.awaitText(".call .tasks .chip", "LLM");
    reload();
    browser.awaitText(".call .tasks .chip", "LLM");
    browser.awaitText(".call .tasks", "of 3 judgments");
    browser.awaitText(".controls .spent", "110 tokens");
    served.llm.resume();
    browser.awaitText(".answer strong", "Two");
    assertThat(browser.texts(".answer .prose li code")).containsExactly("1", "2");
    assertThat(browser.texts(".answer .code")).first().isEqualTo(REFUNDS);
    assertThat(browser.texts(".answer .promised")).singleElement().asString().endsWith("exact");
    browser.awaitText(".answer .spent", "3 steps");
    browser.awaitText(".answer .spent", "440 tokens");
    assertThat(browser.texts(".call figcaption")).containsExactly("Ids");

    served.speaker.then(change(SAVE), say("Left alone."), change(SAVE), say("Saved."));
    ask("Save them");
    browser.awaitText("[data-state=held] .code", SAVE);
    browser.find(".gate input").sendKeys("Not today");
    browser.press("Deny");
    browser.awaitText(".answer", "Left alone.");
    assertThat(Iterables.getLast(served.speaker.heard()).last()).contains("Not today");
    assertThat(served.changed()).isFalse();

    ask("Save them after all");
    browser.find(".gate");
    reload();
    browser.press("Approve");
    browser.awaitText(".answer", "Saved.");
    assertThat(served.changed()).isTrue();

    List<String> before = browser.texts(".log");
    reload();
    browser.awaitText(".answer", "Saved.");
    assertThat(browser.texts(".log")).isEqualTo(before);
    assertThat(browser.errors()).isEmpty();
  }

  @Test
  void twoConversationsKeepApartAndStopEndsOnlyOne() {
    open(true);
    served.speaker.then(change(SAVE), hang(() -> {}));
    ask("First");
    browser.find(".gate");
    browser.press("New conversation");
    browser.find(".welcome");
    served.opening = "So far, so good";
    ask("Second");
    browser.await("the second turn", () -> served.speaker.heard().size() == 2);
    browser.awaitText(".words", "So far, so good");
    reload();
    browser.awaitText(".words", "So far, so good");
    browser.press("Stop");
    browser.awaitText(".log .banner", "Stopped");
    assertThat(browser.texts(".asked")).containsExactly("Second");

    browser.awaitText(".conversations", "Second");
    browser.click(".conversations [data-activity=WAITING]");
    browser.find(".gate");
    assertThat(browser.texts(".asked")).containsExactly("First");
  }

  @Test
  void moreFollowersThanABrowserHasConnectionsLeaveRoomToApprove() {
    open(true);
    served.speaker.then(change(SAVE), say("Saved."));
    ask("Save them");
    browser.find(".gate");
    browser.script(
        """
        const { follow } = await import('/chat/follow.js');
        const heard = (resolve) => follow(location.hash.split('/')[1], resolve, resolve);
        await Promise.all(Array.from({ length: 8 }, () => new Promise(heard)));
        """);
    browser.press("Approve");
    browser.awaitText(".answer", "Saved.");
  }

  @Test
  void textFromTheModelAndTheDataStaysText() throws IOException {
    open(true);
    String lure = MARKUP + " [here](/planted.html) ![x](/planted.svg)";
    served.speaker.then(
        query("SELECT body AS \"<u>body</u>\" FROM notes"),
        call(MARKUP, "{}"),
        change("COMMENT ON TABLE notes IS 'a\u202Eb'"),
        say(lure + "\n```\n" + MARKUP + "\n```"));
    ask(MARKUP);
    browser.awaitText("[data-state=held] .code", "'aU+202Eb'");
    assertThat(browser.texts(".call td")).contains(MARKUP);
    browser.press("Deny");
    browser.awaitText(".answer p", lure);
    assertThat(browser.script("return document.querySelector('.thread :is(a, img, u), aside img')"))
        .isNull();
    assertThat(browser.requests()).isNotEmpty().noneMatch(address -> address.contains("planted"));
    assertThat(browser.errors()).isEmpty();
  }

  @Test
  void theConsoleCanRunAQueryThatReadsAnEarlierResult() {
    open(false);
    served.speaker.then(
        query("SELECT a.id FROM notes a, notes b, notes c, notes d, notes e"),
        query("WITH ids AS (SELECT id FROM results.result_1) SELECT COUNT(*) AS n FROM ids"),
        say("Many."));
    ask("How many?");
    browser.click(".answer footer:last-of-type .link");
    browser.press("Run");
    browser.awaitText("#console td", "243");
  }

  @Test
  void saysWhenTheServerIsGoneAndThenOffersToResume() {
    open(true);
    served.speaker.then(ServedChat.CRASH, say("Back again."));
    ask("Hello");
    browser.awaitText(".state", "interrupted");
    served.stop();
    browser.awaitText(".alerts", "The connection is lost");
    served.start(true);
    browser.await("the banner to go", () -> browser.texts(".alerts .banner").isEmpty());
    browser.press("Resume");
    browser.awaitText(".answer", "Back again.");
  }

  @Test
  void aReadOnlyServerOffersNoChangesAndALimitIsExplained() {
    served.start(false, 1, Limits.DEFAULTS.withSteps(1));
    browser.open(served.address() + "/#chat");
    browser.awaitText(".small-print", "--writable");
    assertThat(browser.find("#approval").getText()).doesNotContain("changes", "everything");
    served.speaker.then(query("SELECT 1"));
    ask("Go on for ever");
    browser.awaitText(".log .banner", "Step limit reached");
  }

  @Test
  void deletesTheConversationThatIsShown() throws Exception {
    open(true);
    served.speaker.then(say("One."), say("Two."));
    ask("First");
    browser.awaitText(".answer", "One.");
    browser.press("New conversation");
    browser.find(".welcome");
    ask("Second");
    browser.awaitText(".answer", "Two.");
    browser.press("Delete this conversation");
    browser.press("Delete for good");
    browser.find(".welcome");
    browser.await(
        "one conversation", () -> browser.texts(".conversations a span").equals(List.of("First")));
    assertThat(browser.texts(".alerts .banner")).isEmpty();
    assertThat(served.get("conversations").findValuesAsText("title")).containsExactly("First");
  }

  @Test
  void deletesAMemory() {
    open(true);
    served.memories().add(Memories.Kind.QUIRK, MARKUP, Optional.empty(), Optional.empty());
    browser.press("Memories");
    browser.awaitText(".memories li p", MARKUP);
    browser.press("Delete");
    browser.press("Delete for good");
    browser.awaitText(".memories", "Nothing is remembered");
    assertThat(served.memories().all()).isEmpty();
  }

  @Test
  void saysThatTheEmbeddedModelCannotChat() {
    served.startWithTheEmbeddedModel();
    browser.open(served.address() + "/#chat");
    assertThat(browser.find(".welcome .banner").getText()).contains("OPENAI_API_KEY", "ollama");
    assertThat(browser.find("#question").isEnabled()).isFalse();
  }

  private void open(boolean writable) {
    served.start(writable);
    browser.open(served.address() + "/#chat");
    browser.find(".welcome");
  }

  private void ask(String question) {
    browser.await("the box", () -> browser.texts(".controls button").equals(List.of("Ask")));
    browser.find("#question").sendKeys(question, Keys.ENTER);
    browser.awaitText(".asked", question);
  }

  private void reload() {
    browser.driver().navigate().refresh();
  }
}
