package dev.tufa.agent.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.jdbc.remote.Wire;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.openqa.selenium.By;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;

/** Headless Chromium from the PATH. Starting it takes seconds, so a test class shares one. */
public final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration POLL = Duration.ofMillis(50);

  private final ChromeDriver driver;
  private final Path downloads;

  /** Skips the tests where Chromium is missing, or fails them if TEST_BROWSER is "required". */
  public Browser(Path scratch) {
    Optional<File> chromium = onPath("chromium").or(() -> onPath("chromium-browser"));
    Optional<File> chromedriver = onPath("chromedriver");
    boolean present = chromium.isPresent() && chromedriver.isPresent();
    String missing = "The browser tests need chromium and chromedriver on the PATH.";
    assertThat(present || !"required".equals(System.getenv("TEST_BROWSER"))).as(missing).isTrue();
    if (!present) {
      System.err.println("Skipped: " + missing);
    }
    assumeTrue(present, missing);
    downloads = scratch.resolve("downloads");
    var options = new ChromeOptions().setBinary(chromium.orElseThrow());
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
        "--window-size=1280,900");
    if (System.getProperty("user.name").equals("root")) {
      // Chromium will not start as root with its sandbox.
      options.addArguments("--no-sandbox");
    }
    options.setExperimentalOption(
        "prefs",
        Map.of(
            "download.default_directory",
            downloads.toString(),
            "profile.default_content_setting_values.automatic_downloads",
            1));
    options.setCapability("goog:loggingPrefs", Map.of("browser", "SEVERE", "performance", "ALL"));
    // With both paths given, Selenium looks for nothing and downloads nothing.
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver.orElseThrow())
                .build(),
            options);
  }

  private static Optional<File> onPath(String name) {
    return Splitter.on(File.pathSeparator)
        .splitToStream(Strings.nullToEmpty(System.getenv("PATH")))
        .map(folder -> new File(folder, name))
        .filter(File::canExecute)
        .findFirst();
  }

  public ChromeDriver driver() {
    return driver;
  }

  /** Loads a page afresh, with empty logs. */
  public void open(String address) {
    driver.get("about:blank");
    driver.manage().logs().get("performance");
    driver.manage().logs().get("browser");
    driver.get(address);
  }

  /** Waits for an element that is shown. */
  public WebElement find(String selector) {
    var found = new AtomicReference<WebElement>();
    await(selector, () -> withShown(By.cssSelector(selector), found::set));
    return found.get();
  }

  /** Waits for an element that is shown, and clicks it. */
  public void click(String selector) {
    await(selector, () -> withShown(By.cssSelector(selector), WebElement::click));
  }

  /** Waits for an enabled button with this text, and clicks it. */
  public void press(String label) {
    By button = By.xpath("//button[not(@disabled)][normalize-space()='" + label + "']");
    await("the button " + label, () -> withShown(button, WebElement::click));
  }

  private boolean withShown(By element, Consumer<WebElement> action) {
    try {
      var shown = driver.findElements(element).stream().filter(WebElement::isDisplayed).findFirst();
      shown.ifPresent(action);
      return shown.isPresent();
    } catch (StaleElementReferenceException e) {
      // The page drew it anew between the look and the action.
      return false;
    }
  }

  /** The texts of the elements that are shown now. */
  public List<String> texts(String selector) {
    Object texts =
        script(
            "return [...document.querySelectorAll(arguments[0])]"
                + ".filter(node => node.checkVisibility()).map(node => node.textContent)",
            selector);
    return texts instanceof List<?> list ? list.stream().map(String::valueOf).toList() : List.of();
  }

  /** Waits until such an element holds these words. */
  public void awaitText(String selector, String words) {
    await(
        words + " in " + selector,
        () -> texts(selector).stream().anyMatch(text -> text.contains(words)));
  }

  public void await(String what, BooleanSupplier condition) {
    Instant end = Instant.now().plus(PATIENCE);
    while (!condition.getAsBoolean()) {
      if (Instant.now().isAfter(end)) {
        throw new AssertionError(
            "Waited in vain for %s. The page says: %s %s".formatted(what, texts("main"), errors()));
      }
      Uninterruptibles.sleepUninterruptibly(POLL);
    }
  }

  public @Nullable Object script(String code, Object... arguments) {
    return driver.executeScript(code, arguments);
  }

  /** Waits for a download, and takes it away. */
  public String downloaded(String name) throws IOException {
    Path file = downloads.resolve(name);
    await(name, () -> file.toFile().length() > 0);
    String content = Files.readString(file);
    Files.delete(file);
    return content;
  }

  /** The addresses that the page has asked for since the last call. */
  public List<String> requests() throws IOException {
    List<String> addresses = new ArrayList<>();
    for (LogEntry entry : driver.manage().logs().get("performance")) {
      JsonNode message = Wire.JSON.readTree(entry.getMessage()).path("message");
      if (message.path("method").asText().equals("Network.requestWillBeSent")) {
        addresses.add(message.at("/params/request/url").asText());
      }
    }
    return addresses;
  }

  /** Script errors, failed requests and breaches of the page's policy since the last call. */
  public List<String> errors() {
    return driver.manage().logs().get("browser").getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
