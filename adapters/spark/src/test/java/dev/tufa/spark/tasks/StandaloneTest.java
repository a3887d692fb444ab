package dev.tufa.spark.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Sets;
import com.google.common.io.MoreFiles;
import dev.tufa.jdbc.LoopbackLlm;
import dev.tufa.jdbc.TufaDriver;
import dev.tufa.spark.standalone.Standalone;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A real master with two workers, on which nothing of Tufa is installed. */
@Tag("slow")
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class StandaloneTest {
  private static final Path SPARK = Path.of("home", "target");
  private static final int TEXTS = 4_000;
  private static final String FILTER =
      "SELECT id FROM tickets WHERE body MEANS 'asks for a refund' ORDER BY id";

  /** Each text is in two rows. */
  private static final List<String> REFUNDS =
      IntStream.range(0, 2 * TEXTS)
          .filter(id -> body(id).contains("refund"))
          .mapToObj(Integer::toString)
          .toList();

  @TempDir static Path shared;
  private static Standalone cluster;

  @TempDir Path folder;
  private final List<String> asked = Collections.synchronizedList(new ArrayList<>());

  @BeforeAll
  static void start() throws Exception {
    Files.write(
        shared.resolve("tickets.csv"),
        IntStream.range(-1, 2 * TEXTS)
            .mapToObj(id -> id < 0 ? "id,body" : id + "," + body(id))
            .toList());
    cluster = new Standalone(SPARK, Files.createDirectory(shared.resolve("cluster")), 2, 1);
  }

  @AfterAll
  static void stop() {
    if (cluster != null) {
      cluster.close();
    }
  }

  private static String body(int id) {
    List<String> wishes =
        List.of("Please refund", "Where is", "Thanks for", "Please repair", "Can I change");
    return wishes.get(id % wishes.size()) + " order " + id % TEXTS;
  }

  @Test
  void exactModeOutlivesAnExecutor() throws Exception {
    try (var llm = llm(1);
        var client = client("")) {
      assertThat(client.query(url(llm, "exact"), FILTER)).isEqualTo(REFUNDS);
    }
    assertThat(asked).hasSize(TEXTS).doesNotHaveDuplicates();
    assertThatOneExecutorWasLost();
  }

  @Test
  void theCascadeOutlivesAnExecutorAndGivesTheSameRows() throws Exception {
    try (var calm = llm(0);
        var client = client("")) {
      List<String> rows = client.query(url(calm, "certified"), FILTER);
      int right = Sets.intersection(Set.copyOf(rows), Set.copyOf(REFUNDS)).size();
      assertThat((double) right)
          .isGreaterThanOrEqualTo(0.9 * Math.max(rows.size(), REFUNDS.size()));
      List<String> needed = List.copyOf(asked);
      assertThat(needed).hasSizeLessThan(TEXTS / 2);
      assertThat(openedModels()).hasSize(2);

      asked.clear();
      try (var deadly = llm(calm.requests() / 2)) {
        assertThat(client.query(url(deadly, "certified"), FILTER)).isEqualTo(rows);
      }
      assertThat(asked).doesNotHaveDuplicates().hasSameElementsAs(needed);
      // Only the executor that replaces the lost one may have opened another.
      assertThat(openedModels()).hasSizeLessThanOrEqualTo(3);
    }
    assertThatOneExecutorWasLost();
  }

  @Test
  void anExecutorThatCannotLoadTheModelIsNamed() throws Exception {
    try (var llm = llm(0);
        var client = client("-Donnxruntime.native.path=" + folder.resolve("nothing"))) {
      assertThatThrownBy(() -> client.query(url(llm, "certified"), FILTER))
          .hasMessageMatching(
              "38002 Spark's executor \\d on 127.0.0.1 cannot load the embedding model .*onnxruntime.* Executors need Linux .*spark.tufa.driverTexts.*");
      assertThat(client.query(url(llm, "exact"), FILTER)).isEqualTo(REFUNDS);
    }
  }

  /** It kills an executor before it answers the request with this number. */
  private LoopbackLlm llm(int deadlyRequest) throws IOException {
    var llm = new LoopbackLlm();
    var requests = new AtomicInteger();
    llm.listen(
        texts -> {
          asked.addAll(texts);
          if (requests.incrementAndGet() == deadlyRequest) {
            ProcessHandle executor = cluster.executors().get(0);
            executor.destroyForcibly();
            executor.onExit().join();
          }
        });
    return llm;
  }

  private Client client(String executorFlag) throws IOException {
    return new Client(
        SPARK,
        folder,
        List.of(
            "-Dspark.tufa.driverTexts=500",
            "-Dspark.tufa.scratch=" + folder.resolve("scratch"),
            "-Dspark.cores.max=2",
            "-Dspark.scheduler.minRegisteredResourcesRatio=1",
            "-Dspark.scheduler.maxRegisteredResourcesWaitingTime=3min",
            "-Dspark.executor.memory=512m",
            "-Dspark.executor.extraJavaOptions=-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Djava.io.tmpdir=%s %s"
                .formatted(folder, executorFlag),
            "-Dspark.eventLog.enabled=true",
            "-Dspark.eventLog.compress=false",
            "-Dspark.eventLog.rolling.enabled=false",
            "-Dspark.eventLog.dir=" + Files.createDirectory(folder.resolve("events"))));
  }

  /** Each has an empty store. */
  private String url(LoopbackLlm llm, String mode) throws IOException {
    Map<String, String> settings = new HashMap<>();
    settings.putAll(Map.of("engine", cluster.master(), "mode", mode, "seed", "1"));
    settings.putAll(Map.of("recall", "0.9", "precision", "0.9", "time_price", "0"));
    settings.putAll(Map.of("llm", "openai:loopback", "small", "none", "budget", "none"));
    settings.put("llm_url", llm.environment(folder).get("TUFA_LLM_URL"));
    settings.put("store", Files.createTempDirectory(folder, "store").toString());
    return TufaDriver.url(List.of(shared.resolve("tickets.csv").toString()), settings);
  }

  /** By Spark's own log: parts were on the executors before, and tasks used them afterwards. */
  private void assertThatOneExecutorWasLost() throws IOException {
    String events = Files.readString(MoreFiles.listFiles(folder.resolve("events")).get(0));
    assertThat(events.split("SparkListenerExecutorRemoved", -1))
        .extracting(span -> span.contains("\"Use Disk\":true"))
        .containsExactly(true, true);
  }

  /** Each executor has one folder of blocks, inside one of its application. */
  private List<Path> openedModels() throws IOException {
    try (var found =
        Files.find(
            shared.resolve("cluster"),
            5,
            (path, attributes) -> path.getFileName().toString().startsWith("tufa-model-"))) {
      long start = Files.getLastModifiedTime(folder.resolve("events")).toMillis();
      return found.filter(model -> model.toFile().lastModified() >= start).toList();
    }
  }
}
