package dev.tufa.agent.web;

import static dev.tufa.agent.web.ServedConsole.QUERY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tufa.jdbc.TufaDriver;
import dev.tufa.jdbc.remote.Wire;
import dev.tufa.jdbc.server.Token;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;

@Tag("slow")
@Timeout(180)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConsolePageTest {
  private Browser browser;
  private ServedConsole served;

  @BeforeAll
  void startBrowser(@TempDir Path scratch) {
    browser = new Browser(scratch);
  }

  @AfterAll
  void stopBrowser() {
    Optional.ofNullable(browser).ifPresent(Browser::close);
  }

  @BeforeEach
  void open(@TempDir Path scratch) throws IOException {
    served = new ServedConsole(scratch, Map.of(), Optional.empty(), true);
    browser.open(served.server.address());
    browser.find(".examples");
  }

  @AfterEach
  void stop() {
    served.close();
  }

  @Test
  void runsASemanticQueryAndReachesNoOtherHost() throws IOException {
    type(QUERY);
    assertThat(browser.texts(".editor .semantic")).containsExactly("MEANS");
    browser.press("Price");
    browser.awaitText(".price", "3 judgments");
    browser.awaitText(".plan .asks", "MEANS 'asks for a refund'");
    assertThat(served.llm.requests()).isZero();

    var unused = served.llm.hang();
    browser.find("#sql").sendKeys(Keys.chord(Keys.CONTROL, Keys.ENTER));
    browser.awaitText(".tasks .chip", "LLM");
    served.llm.resume();
    browser.awaitText(".cost", "2 rows · 3 judgments");
    assertThat(browser.texts(".promise")).containsExactly("exact");
    assertThat(browser.texts("td")).containsExactly("1", "a refund", "3", "refund me");
    assertThat(browser.errors()).isEmpty();
    assertThat(browser.requests())
        .isNotEmpty()
        .allMatch(address -> address.startsWith(served.server.address() + "/"));
  }

  @Test
  void runsADearStatementOnlyAfterAClick(@TempDir Path scratch) throws IOException {
    served.close();
    served = new ServedConsole(scratch, Map.of("llm_price", "1000/1000"), Optional.empty(), false);
    browser.open(served.server.address());
    run(QUERY);
    browser.awaitText(".question", "$0.10 or more");
    assertThat(served.llm.requests()).isZero();
    browser.press("Run it");
    browser.awaitText(".cost", "2 rows");
  }

  @Test
  void cancels() {
    startHanging();
    browser.press("Cancel");
    browser.awaitText(".status .banner", "cancelled");
    browser.awaitText(".cost", "tokens");
  }

  @Test
  void cancelsWhenTheTabCloses() {
    String first = browser.driver().getWindowHandle();
    browser.driver().switchTo().newWindow(WindowType.TAB).get(served.server.address());
    startHanging();
    browser.driver().close();
    browser.driver().switchTo().window(first);
    browser.await("the statement's end", this::hasCancelled);
  }

  @Test
  void keepsHostileTextAsText() throws IOException {
    String markup = "<img src=x onerror=alert(1)><script>alert(2)</script>";
    run("SELECT '" + markup + "' AS \"<b>x</b>\", -1 AS n, '=1+1' AS \"@f\", 'a;=b' AS g");
    assertThat(browser.texts("td")).containsExactly(markup, "-1", "=1+1", "a;=b");
    assertThat(browser.texts("main img, main script, th b")).isEmpty();
    browser.press("Chart");
    browser.awaitText(".chart text", "<img src=x");
    assertThat(browser.texts("main img, main script, .chart b")).isEmpty();
    browser.press("CSV");
    assertThat(browser.downloaded("result.csv").lines())
        .containsExactly(
            "\ufeff\"<b>x</b>\",\"n\",\"'@f\",\"g\"", "\"" + markup + "\",-1,\"'=1+1\",\"a;'=b\"");
    assertThat(browser.errors()).isEmpty();
  }

  @Test
  void keepsValuesExact() throws IOException {
    run(
        "SELECT 9007199254740993 AS a, 0.10::DECIMAL(38,20) AS f, NULL::INT AS b, 'NULL' AS c,"
            + " ARRAY[9007199254740993] AS d, 'nan'::DOUBLE AS e");
    assertThat(browser.texts("td")).startsWith("9007199254740993", "0.10000000000000000000");
    assertThat(browser.texts(".null")).hasSize(1);
    browser.press("JSON");
    assertThat(browser.downloaded("result.json"))
        .contains(
            "{\"a\":9007199254740993,\"f\":0.10000000000000000000,\"b\":null,\"c\":\"NULL\","
                + "\"d\":[9007199254740993],\"e\":\"NaN\"}");
  }

  @Test
  void exportsTheWholeResultWithoutRunningItAgain() throws IOException {
    run("SELECT n, random() AS r FROM UNNEST(range(12000)) AS t(n) ORDER BY n");
    browser.awaitText(".partial", "The first 1,000 of 12,000 rows");
    List<String> first = browser.texts("tbody tr:first-child td");
    browser.press("JSON");
    JsonNode rows = Wire.JSON.readTree(browser.downloaded("result.json"));
    assertThat(rows).hasSize(12_000);
    assertThat(rows.at("/11999/n").asInt()).isEqualTo(11_999);
    assertThat(rows.at("/0/r").asDouble()).isEqualTo(Double.parseDouble(first.get(1)));
  }

  @Test
  void drawsEachKindOfChart() {
    run("SELECT channel, COUNT(*) AS n FROM notes GROUP BY 1 ORDER BY 1");
    browser.press("Chart");
    assertThat(browser.texts(".chart rect")).containsExactly("chat: n 2", "mail: n 1");
    for (String kind : List.of("line", "scatter", "pie")) {
      browser.find("#chart-kind").findElement(By.xpath("option[.='" + kind + "']")).click();
      assertThat(browser.texts(".chart." + kind + " circle")).hasSize(2);
    }
    assertThat(browser.texts(".legend li")).containsExactly("chat: 2 (66.7%)", "mail: 1 (33.3%)");
    assertThat(browser.errors()).isEmpty();
  }

  @Test
  void buildsADraftThatSurvivesAReload() {
    type("SELECT");
    browser.click(".column[title='Insert channel']");
    browser.find("#sql").sendKeys(" FROM");
    browser.press("notes");
    browser.click(".examples button");
    browser.driver().navigate().refresh();
    assertThat(browser.find("#sql").getDomProperty("value"))
        .isEqualTo("SELECT channel FROM notes;\n\nSELECT * FROM notes LIMIT 100");
  }

  @Test
  void showsDescriptionsOnceAChangeIsConfirmed() {
    run("COMMENT ON COLUMN notes.body IS 'What was written'");
    browser.press("Run it");
    browser.awaitText(".column .remarks", "What was written");
  }

  @Test
  void saysWhatWentWrong() {
    run("SELECT 1; SELECT bdy FROM notes");
    browser.awaitText(".banner.error", "bdy");
    served.close();
    run("SELECT 1");
    browser.awaitText(".banner.error", "cannot be reached");
  }

  @Test
  void offersExamplesThatAreValid() throws SQLException {
    try (Connection other = new TufaDriver(Map.of()).connect(served.server.url(), null)) {
      assertThat(browser.texts(".examples code"))
          .hasSize(5)
          .allSatisfy(
              sql ->
                  assertThat(other.prepareStatement(sql).getMetaData().getColumnCount())
                      .isPositive());
    }
  }

  @Test
  void renewsALostConnectionSilentlyOnlyIfNothingWasSet() {
    loseConnection();
    run("SET budget = 10 tokens");
    browser.awaitText(".changed", "budget");
    loseConnection();
    run(QUERY);
    browser.awaitText(".banner.error", "what SET had changed is reset");
    assertThat(served.llm.requests()).isZero();
  }

  private void loseConnection() {
    String closings =
        "return performance.getEntriesByName(location.origin + '/api/console/close').length";
    Object before = browser.script(closings);
    browser.script("dispatchEvent(new Event('pagehide'))");
    browser.await("the closing", () -> !Objects.equals(before, browser.script(closings)));
  }

  @Test
  void takesTheTokenAsAPassword(@TempDir Path scratch) throws IOException {
    String token = "a-token-for-this-test";
    try (var closed = new ServedConsole(scratch, Map.of(), Optional.of(new Token(token)), false)) {
      browser.open(closed.server.address().replace("//", "//me:" + token + "@"));
      run("SELECT 6 * 7");
      assertThat(browser.texts("td")).containsExactly("42");
    }
  }

  private void type(String sql) {
    browser.find("#sql").sendKeys(Keys.chord(Keys.CONTROL, "a"), sql);
  }

  private void run(String sql) {
    type(sql);
    browser.press("Run");
    browser.find(".toolbar .primary:enabled");
  }

  private void startHanging() {
    var asked = served.llm.hang();
    type(QUERY);
    browser.press("Run");
    browser.await("a request to the LLM", asked::isDone);
  }

  private boolean hasCancelled() {
    try (Connection other = new TufaDriver(Map.of()).connect(served.server.url(), null);
        ResultSet rows =
            other
                .createStatement()
                .executeQuery("SELECT 1 FROM tufa.queries WHERE error LIKE '%cancelled%'")) {
      return rows.next();
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }
}
