package dev.tufa.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import dev.tufa.core.Fingerprint;
import dev.tufa.faults.TallyingLlm.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;

/** One certified statement, killed again and again. */
class KilledTest extends ChildFixture {
  private static final int KILLS = 20;
  private static final int CONCURRENCY = 2;

  /** No audit can prove this promise with so few texts, so every kill comes before the end. */
  private static final int LAST_MOMENT = 950;

  private static final double PROMISED = 0.99;

  @Test
  void theLastRunFinishesAndOnlyUnsavedRepliesAreAskedForAgain() throws IOException, SQLException {
    var random = new Random(1);
    List<Set<Fingerprint>> savedBefore = new ArrayList<>(List.of(Set.of()));
    int[] moments = random.ints(KILLS, 0, LAST_MOMENT).sorted().toArray();
    List<String> tasks = new ArrayList<>();
    for (int run = 0; run < KILLS; run++) {
      Child child = start(run);
      killAt(child, run, moments[run], random.nextBoolean());
      assertThat(child.run(COMPLAINTS).line()).as("the end of run %d", run).isEmpty();
      child.kill();
      tasks.add(child.task());
      savedBefore.add(saved(run));
    }
    assertThat(tasks)
        .anyMatch(task -> task.contains("Learning"))
        .anyMatch(task -> task.matches("(?i).*audit.*"));
    if (OS.LINUX.isCurrentOs()) {
      assertThat(MoreFiles.listFiles(home.resolve("temporary")))
          .singleElement()
          .satisfies(
              folder ->
                  assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
                      .isEqualTo("rwx------"));
    }

    try (Child last = start(KILLS)) {
      Child.Outcome outcome = last.run(COMPLAINTS);
      assertPromiseKept(outcome);
      int requests = llm.requests.size();
      assertThat(last.run(COMPLAINTS).rows()).isEqualTo(outcome.rows());
      assertThat(llm.requests).hasSize(requests);
    }
    savedBefore.add(saved(KILLS));
    for (int run = 0; run <= KILLS; run++) {
      assertLostLittle(run, savedBefore.get(run), savedBefore.get(run + 1));
    }
    assertThat(savedBefore.get(KILLS + 1)).hasSizeLessThan(NOTES);
    if (OS.LINUX.isCurrentOs()) {
      assertThat(home.resolve("temporary")).isEmptyDirectory();
    }
  }

  private Child start(int run) throws IOException {
    return child(
        "run-" + run, "concurrency=" + CONCURRENCY, "recall=" + PROMISED, "precision=" + PROMISED);
  }

  /**
   * Kills at the request that brings the distinct texts to so many. Either it is never answered, or
   * the kill races with the saving of its reply.
   */
  private void killAt(Child child, int run, int texts, boolean answered) {
    Consumer<Request> killer =
        seen -> {
          if (seen.asker().equals("run-" + run) && Set.copyOf(llm.texts()).size() >= texts) {
            child.kill();
          }
        };
    llm.beforeReply = answered ? seen -> {} : killer;
    llm.afterReply = answered ? killer : seen -> {};
  }

  private void assertPromiseKept(Child.Outcome outcome) {
    List<Long> rows = outcome.rows();
    Set<Long> truth = Set.copyOf(complaintsBelow(NOTES));
    double right = (double) rows.stream().filter(truth::contains).count();
    assertThat(rows).doesNotHaveDuplicates();
    assertThat(right / truth.size()).isGreaterThanOrEqualTo(PROMISED);
    assertThat(right / rows.size()).isGreaterThanOrEqualTo(PROMISED);
    assertThat(outcome.line()).contains("confidence");
  }

  private void assertLostLittle(int run, Set<Fingerprint> before, Set<Fingerprint> after) {
    List<List<Fingerprint>> asked =
        llm.requests.stream()
            .filter(request -> request.asker().equals("run-" + run))
            .map(request -> request.texts().stream().map(Fingerprint::of).toList())
            .toList();
    assertThat(after.containsAll(before)).isTrue();
    assertThat(asked.stream().flatMap(List::stream))
        .doesNotHaveDuplicates()
        .noneMatch(before::contains);
    assertThat(asked.stream().filter(texts -> !after.containsAll(texts)))
        .as("the unsaved requests of run %d", run)
        .hasSizeLessThanOrEqualTo(run == KILLS ? 0 : CONCURRENCY)
        .allMatch(texts -> texts.stream().noneMatch(after::contains));
  }

  /** Reads a copy, so that the next run meets the store just as the kill left it. */
  private Set<Fingerprint> saved(int run) throws IOException, SQLException {
    Path copy = Files.createDirectory(home.resolve("copy-" + run));
    for (Path file : MoreFiles.listFiles(home.resolve("store"))) {
      Files.copy(file, copy.resolve(file.getFileName()));
    }
    Set<Fingerprint> subjects = new HashSet<>();
    try (var connection =
            DriverManager.getConnection("jdbc:sqlite:" + copy.resolve("answers.sqlite"));
        var statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT subject FROM answers")) {
      while (rows.next()) {
        subjects.add(Fingerprint.fromBytes(rows.getBytes(1)));
      }
    }
    return subjects;
  }
}
