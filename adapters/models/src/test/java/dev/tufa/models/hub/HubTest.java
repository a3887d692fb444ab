package dev.tufa.models.hub;

import static dev.tufa.models.Loopback.drop;
import static dev.tufa.models.Loopback.respond;
import static dev.tufa.models.Loopback.stall;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.Hashing;
import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Progress;
import dev.tufa.models.Loopback;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HubTest {
  private static final String CONTENT = "0123456789";
  private static final HubModel MODEL =
      new HubModel(
          "maker/tiny",
          "abcdef0123456789",
          List.of(
              new HubModel.File(
                  "onnx/model.bin",
                  CONTENT.length(),
                  Hashing.sha256().hashString(CONTENT, UTF_8).toString())));

  private final Loopback server = new Loopback();
  private final List<Progress.Step> steps = new CopyOnWriteArrayList<>();
  private final Cancellation cancellation = new Cancellation();
  private volatile Progress onProgress = Progress.SILENT;
  @TempDir Path cache;

  @AfterEach
  void stopServer() {
    server.close();
  }

  @Test
  void downloadsThePinnedRevisionOnce() {
    server.play(respond(302, "", "Location", "/files/1"), respond(200, CONTENT));

    assertThat(fetch()).hasContent(CONTENT);
    assertThat(fetch()).hasContent(CONTENT);

    assertThat(server.heard())
        .extracting(Loopback.Heard::target)
        .containsExactly("/maker/tiny/resolve/abcdef0123456789/onnx/model.bin", "/files/1");
    assertThat(steps)
        .endsWith(new Progress.Step("Downloading tiny (model.bin)", 10, 10, Progress.Unit.BYTES));
  }

  @Test
  void resumesWhatAnEarlierRunLeft() throws IOException {
    place("model.bin.part", "0123");
    server.play(respond(206, "456789"));
    assertThat(fetch()).hasContent(CONTENT);
    assertThat(server.heard())
        .singleElement()
        .satisfies(heard -> assertThat(heard.headers()).containsEntry("range", "bytes=4-"));
  }

  @Test
  void resumesADroppedConnection() {
    Loopback.Step dropOnceSaved =
        exchange -> {
          var saved = new CountDownLatch(1);
          onProgress =
              step -> {
                if (step.done() == 4) {
                  saved.countDown();
                }
              };
          drop("0123", 10).play(exchange);
          saved.await();
        };
    server.play(dropOnceSaved, respond(206, "456789"));
    assertThat(fetch()).hasContent(CONTENT);
  }

  @Test
  void startsOverIfTheServerCannotResumeOrTheStartWasDamaged() throws IOException {
    place("model.bin.part", "0123");
    server.play(respond(200, CONTENT));
    Files.delete(fetch());

    place("model.bin.part", "XXXX");
    server.play(respond(206, "456789"), respond(200, CONTENT));
    assertThat(fetch()).hasContent(CONTENT);
  }

  @Test
  void keepsNothingWithTheWrongChecksum() {
    server.play(respond(200, "9876543210"));
    assertFails("wrong checksum");
    assertThat(folder()).isDirectoryNotContaining("glob:**.{bin,part}");
  }

  @Test
  void aFailureSaysWhereToPutWhichFiles() {
    server.play(respond(403, "Forbidden"));
    assertFails(
        "HTTP 403",
        "HF_ENDPOINT",
        folder().toString(),
        server.url() + "/maker/tiny/resolve/abcdef0123456789/onnx/model.bin");
    server.close();
    assertFails("cannot be reached", "proxy");
  }

  @Test
  void checksFilesPutThereByHandAndReplacesDamagedOnes() throws IOException {
    server.play(respond(200, CONTENT));
    place("model.bin", CONTENT);
    fetch();
    assertThat(server.heard()).isEmpty();

    place("model.bin", "01234");
    assertThat(fetch()).hasContent(CONTENT);
  }

  @Test
  void aDownloadCanBeCancelled() {
    server.play(stall(cancellation::cancel));
    assertThatThrownBy(this::fetch).hasMessage(Cancellation.exception().getMessage());
    assertThat(folder().resolve("model.bin")).doesNotExist();
  }

  @Test
  void waitsForAnotherDownloaderAndUsesItsFile() throws Exception {
    try (var lock = FileChannel.open(place("model.bin.lock", ""), StandardOpenOption.WRITE)) {
      var held = lock.lock();
      var waiting = new CountDownLatch(1);
      onProgress = step -> waiting.countDown();
      var fetching = CompletableFuture.supplyAsync(this::fetch);
      waiting.await();
      place("model.bin", CONTENT);
      held.release();
      assertThat(fetching.get()).hasContent(CONTENT);
    }
    assertThat(server.heard()).isEmpty();
  }

  @Test
  void aCacheThatCannotBeWrittenNamesTheSetting() throws IOException {
    Files.writeString(cache.resolve("models"), "a file in the folder's way");
    assertFails("setting cache");
  }

  @Test
  void aModelThatTheDiskCannotHoldIsNotDownloaded() {
    var huge =
        new HubModel(
            "maker/huge",
            MODEL.revision(),
            List.of(new HubModel.File("model.bin", Long.MAX_VALUE, "")));
    assertThatThrownBy(
            () ->
                new Hub(cache, Map.of("HF_ENDPOINT", server.url()))
                    .fetch(huge, Progress.SILENT, cancellation))
        .hasMessageContainingAll("no room", "Free some", "setting cache");
    assertThat(server.heard()).isEmpty();
  }

  @Test
  void halfADownloadIsNoModelAndGoesOnceTheWholeIsThere() throws IOException {
    Path part = place("model.bin.part", CONTENT.substring(0, 5));
    assertThat(new Hub(cache, Map.of("HF_ENDPOINT", server.url())).has(MODEL)).isFalse();
    place("model.bin", CONTENT);
    assertThat(fetch()).hasContent(CONTENT);
    assertThat(part).doesNotExist();
  }

  private Path fetch() {
    Progress progress =
        step -> {
          steps.add(step);
          onProgress.update(step);
        };
    return new Hub(cache, Map.of("HF_ENDPOINT", server.url() + "/"))
        .fetch(MODEL, progress, cancellation)
        .resolve("model.bin");
  }

  private Path folder() {
    return cache.resolve("models/tiny-abcdef01");
  }

  private Path place(String name, String content) throws IOException {
    return Files.writeString(Files.createDirectories(folder()).resolve(name), content);
  }

  private void assertFails(String... words) {
    assertThatThrownBy(this::fetch)
        .isInstanceOfSatisfying(
            TufaException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.MODEL_DOWNLOAD))
        .hasMessageContainingAll(words);
  }
}
