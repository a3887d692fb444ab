package dev.tufa.spark.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Sets;
import com.google.common.io.MoreFiles;
import com.google.common.io.Resources;
import dev.tufa.jdbc.LoopbackLlm;
import dev.tufa.jdbc.TufaDriver;
import dev.tufa.spark.session.Mortal;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A real master with two workers, on which nothing of Tufa is installed. */
@Tag("slow")
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class StandaloneTest {
  private static final Path SPARK = Path.of("home", "target");
  private static final int TEXTS = 4_000;
  private static final String FILTER =
      "SELECT id FROM tickets WHERE body MEANS 'asks for a refund' ORDER BY id";

  /** How Spark's log shows a stage that works on the parts of a bulk step. */
  private static final String ON_PARTS = "\"Use Disk\":true";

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
  void exactModeOutlivesAnExecutorThatHoldsTexts() throws Exception {
    try (var llm = llm();
        var client = client()) {
      before(llm, 1, StandaloneTest::killAnExecutor);
      assertThat(client.query(url(llm, "exact"), FILTER)).isEqualTo(REFUNDS);
    }
    assertThat(asked).hasSize(TEXTS).doesNotHaveDuplicates();
    assertThat(events().split("SparkListenerExecutorRemoved", -1))
        .as("Parts were on the executors before one was lost, and tasks used them afterwards")
        .extracting(span -> span.contains(ON_PARTS))
        .containsExactly(true, true);
  }

  @Test
  void theCascadeOutlivesAnExecutorThatDiesInAStepAndGivesTheSameRows() throws Exception {
    Path trigger = folder.resolve("trigger");
    try (var llm = llm();
        var client = client(mortal(trigger))) {
      List<String> rows = client.query(url(llm, "certified"), FILTER);
      int right = Sets.intersection(Set.copyOf(rows), Set.copyOf(REFUNDS)).size();
      assertThat((double) right)
          .isGreaterThanOrEqualTo(0.9 * Math.max(rows.size(), REFUNDS.size()));
      List<String> needed = List.copyOf(asked);
      assertThat(needed).hasSizeLessThan(TEXTS / 2);
      assertThat(openedModels()).hasSize(2);

      // The same server, since its address is among what decides the draws.
      asked.clear();
      before(llm, llm.requests() / 2, () -> assertThat(trigger.toFile().mkdir()).isTrue());
      assertThat(client.query(url(llm, "certified"), FILTER)).isEqualTo(rows);
      assertThat(asked).doesNotHaveDuplicates().hasSameElementsAs(needed);
      // Only the executor that replaces the lost one may have opened another.
      assertThat(openedModels()).hasSizeLessThanOrEqualTo(3);
    }
    assertThat(events()).containsOnlyOnce("SparkListenerExecutorRemoved");
    assertThat(stageOfTheLostTask()).contains(ON_PARTS);
  }

  @Test
  void anExecutorThatCannotLoadTheModelIsNamed() throws Exception {
    try (var llm = llm();
        var client = client(executorFlags("-Donnxruntime.native.path=" + folder.resolve("none")))) {
      assertThatThrownBy(() -> client.query(url(llm, "certified"), FILTER))
          .hasMessageMatching(
              "38002 Spark's executor \\d on 127.0.0.1 cannot load the embedding model .*onnxruntime.* Executors need Linux .*spark.tufa.driverTexts.*");
      assertThat(client.query(url(llm, "exact"), FILTER)).isEqualTo(REFUNDS);
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aScratchFolderThatIsNotSharedIsNamedBeforeAnythingIsPaid() throws Exception {
    // Each process has its own folder of this name, as each machine would.
    try (var llm = llm();
        var client = client("-Dspark.tufa.scratch=/proc/self/cwd/scratch")) {
      assertThatThrownBy(() -> client.query(url(llm, "exact"), FILTER))
          .hasMessageContainingAll("do not share the folder", "Set Spark's spark.tufa.scratch");
    }
    assertThat(asked).isEmpty();
  }

  @Test
  void aClusterThatCanStartNoExecutorIsNamed() throws Exception {
    try (var empty = new Standalone(SPARK, folder, 0, 1);
        var client = new Client(SPARK, folder, List.of("-Dspark.executor.memory=65g"))) {
      assertThatThrownBy(() -> client.query(url(empty), "SELECT 1"))
          .hasMessageContainingAll("has no workers", "start-worker.sh " + empty.master());
      assertThatThrownBy(() -> client.query(url(cluster), "SELECT 1"))
          .hasMessageContainingAll("Lower spark.executor.memory", "65536m");
    }
  }

  private static void killAnExecutor() {
    ProcessHandle executor = cluster.executors().get(0);
    executor.destroyForcibly();
    executor.onExit().join();
  }

  private LoopbackLlm llm() throws IOException {
    var llm = new LoopbackLlm();
    llm.listen(asked::addAll);
    return llm;
  }

  /** Runs the action before the LLM answers a request, which is counted from now. */
  private void before(LoopbackLlm llm, int request, Runnable action) {
    var requests = new AtomicInteger();
    llm.listen(
        texts -> {
          asked.addAll(texts);
          if (requests.incrementAndGet() == request) {
            action.run();
          }
        });
  }

  /** The flags override these. */
  private Client client(String... flags) throws IOException {
    List<String> usual =
        List.of(
            "-Dspark.tufa.driverTexts=500",
            "-Dspark.tufa.scratch=" + folder.resolve("scratch"),
            "-Dspark.cores.max=2",
            "-Dspark.scheduler.minRegisteredResourcesRatio=1",
            "-Dspark.scheduler.maxRegisteredResourcesWaitingTime=3min",
            "-Dspark.executor.memory=512m",
            executorFlags(""),
            "-Dspark.eventLog.enabled=true",
            "-Dspark.eventLog.compress=false",
            "-Dspark.eventLog.rolling.enabled=false",
            "-Dspark.eventLog.dir=" + Files.createDirectory(folder.resolve("events")));
    return new Client(SPARK, folder, Stream.concat(usual.stream(), Stream.of(flags)).toList());
  }

  private String executorFlags(String more) {
    return "-Dspark.executor.extraJavaOptions=-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Djava.io.tmpdir=%s %s"
        .formatted(folder, more);
  }

  /** Executors get this one class of the tests. */
  private String[] mortal(Path trigger) throws IOException {
    String name = Mortal.class.getName().replace('.', '/') + ".class";
    Path file = folder.resolve("plugin").resolve(name);
    MoreFiles.createParentDirectories(file);
    Files.write(file, Resources.toByteArray(Resources.getResource(name)));
    return new String[] {
      "-Dspark.plugins=" + Mortal.class.getName(),
      "-Dspark.executor.extraClassPath=" + folder.resolve("plugin"),
      "-D" + Mortal.TRIGGER + "=" + trigger
    };
  }

  private static String url(Standalone cluster) {
    return TufaDriver.url(List.of(), Map.of("engine", cluster.master(), "store", "none"));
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

  /** Spark's own log, which is whole once the client has ended. */
  private String events() throws IOException {
    return Files.readString(MoreFiles.listFiles(folder.resolve("events")).get(0));
  }

  private String stageOfTheLostTask() throws IOException {
    Matcher lost = Pattern.compile("\"Stage ID\":\\d+,(?=.*ExecutorLostFailure)").matcher(events());
    assertThat(lost.find()).as("A task was running on the executor that was lost").isTrue();
    return events()
        .lines()
        .filter(line -> line.contains("SparkListenerStageSubmitted") && line.contains(lost.group()))
        .findFirst()
        .orElseThrow();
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
