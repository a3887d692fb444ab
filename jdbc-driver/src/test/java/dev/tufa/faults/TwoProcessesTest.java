package dev.tufa.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.core.disk.WorkFolder;
import dev.tufa.core.store.AnswerStore;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** Two processes of five threads each, on one store. */
class TwoProcessesTest extends ChildFixture {
  private static final int THREADS = 5;
  private static final int CONCURRENCY = 3;

  private List<Child> pair(String dailyBudget) throws IOException {
    String[] settings = {"mode=exact", "concurrency=" + CONCURRENCY, "daily_budget=" + dailyBudget};
    return List.of(child("one", settings), child("other", settings));
  }

  /** Holds every reply until both processes have a request out, so that they surely overlap. */
  private void waitForBoth() {
    var both = new CountDownLatch(1);
    llm.beforeReply =
        request -> {
          if (llm.requests.stream().anyMatch(other -> !other.asker().equals(request.asker()))) {
            both.countDown();
          }
          Uninterruptibles.awaitUninterruptibly(both);
        };
  }

  private static List<Child.Outcome> outcomes(List<Child> children) throws IOException {
    List<Child.Outcome> outcomes = new ArrayList<>();
    for (Child child : children) {
      for (int thread = 0; thread < THREADS; thread++) {
        outcomes.add(child.next());
      }
    }
    return outcomes;
  }

  @Test
  void noTextIsPaidForTwice() throws IOException {
    waitForBoth();
    List<Child> children = pair("none");
    for (int thread = 0; thread < THREADS; thread++) {
      for (Child child : children) {
        // Each thread has texts that the others lack, and all share the first thousand.
        child.start(
            COMPLAINTS
                + " AND (id < 1000 OR id BETWEEN %d AND %<d + 9)".formatted(1_000 + 100 * thread));
      }
    }
    // The first may hold every claim that the other wants, but for this one.
    children
        .get(1)
        .start("SELECT count(*) FROM notes WHERE id = 5000 AND body MEANS 'is a complaint'");
    children
        .get(0)
        .start("SELECT count(*) FROM notes WHERE id = 5001 AND body MEANS 'is a complaint'");
    List<Child.Outcome> outcomes = new ArrayList<>(outcomes(children));
    for (Child child : children) {
      outcomes.add(child.next());
    }
    assertThat(outcomes.stream().map(Child.Outcome::rows).filter(rows -> rows.size() > 1))
        .hasSize(2 * THREADS)
        .allSatisfy(
            rows ->
                assertThat(rows)
                    .filteredOn(id -> id < 1_000)
                    .containsExactlyInAnyOrderElementsOf(complaintsBelow(1_000)));
    assertThat(llm.texts()).doesNotHaveDuplicates().hasSize(1_000 + 10 * THREADS + 2);
  }

  @Test
  void theDailyBudgetIsPassedByNoMoreThanTheRequestsInFlight() throws IOException {
    int allowed = 20;
    waitForBoth();
    List<Child> children = pair(String.valueOf(allowed * TallyingLlm.TOKENS));
    for (int thread = 0; thread < 2 * THREADS; thread++) {
      // Each statement fits, with its eight requests, but ten of them do not.
      children
          .get(thread % 2)
          .start(COMPLAINTS + " AND id BETWEEN %d AND %<d + 199".formatted(200 * thread));
    }
    assertThat(outcomes(children))
        .filteredOn(outcome -> !outcome.line().startsWith("rows"))
        .hasSizeGreaterThan(THREADS)
        .allMatch(outcome -> outcome.line().contains("daily_budget"));
    assertThat(llm.requests).hasSizeBetween(allowed / 2, allowed - 1 + 2 * CONCURRENCY);
    assertThat(children.get(0).run("SELECT CAST(sum(tokens) AS BIGINT) FROM tufa.queries").rows())
        .containsExactly((long) llm.requests.size() * TallyingLlm.TOKENS);
    try (AnswerStore store = AnswerStore.open(Optional.of(home.resolve("store")))) {
      LocalDate today = LocalDate.now(ZoneOffset.UTC);
      assertThat(
              store
                  .accounts()
                  .spentOn(today)
                  .plus(store.accounts().spentOn(today.minusDays(1)))
                  .tokens())
          .isEqualTo((long) llm.requests.size() * TallyingLlm.TOKENS);
    }
  }

  @Test
  void aKilledProcessHoldsNothingUpAndItsFolderAloneIsRemoved() throws IOException {
    List<Child> children = pair("none");
    for (Child child : children) {
      assertThat(child.run("SELECT 1").rows()).containsExactly(1L);
    }
    var asked = new CountDownLatch(1);
    llm.beforeReply =
        request -> {
          if (request.asker().equals("one")) {
            children.get(0).kill();
            asked.countDown();
          }
        };
    children.get(0).start(COMPLAINTS + " AND id < 20");
    Uninterruptibles.awaitUninterruptibly(asked);
    assertThat(children.get(1).run(COMPLAINTS + " AND id < 20").rows())
        .containsExactlyInAnyOrderElementsOf(complaintsBelow(20));
    WorkFolder.in(home.resolve("temporary"), "tufa-").close();
    assertThat(MoreFiles.listFiles(home.resolve("temporary")))
        .filteredOn(Files::isDirectory)
        .singleElement()
        .asString()
        .contains("tufa-" + children.get(1).pid() + "-");
  }

  /** The store lies among the sources, whose files Tufa looks into to find databases. */
  @Test
  void aStoreAmongTheSourcesKeepsItsLogWhenAnotherProcessLeaves() throws IOException {
    String[] settings = {"mode=exact", "store=" + home.resolve("data/store")};
    Child first = child("first", settings);
    assertThat(first.run(COMPLAINTS + " AND id < 10 ORDER BY id").rows())
        .isEqualTo(complaintsBelow(10));
    assertThat(first.run("SELECT 1 FROM store.answers").line()).contains("There is no table");
    AnswerStore.open(Optional.of(home.resolve("data/store"))).close();
    assertThat(home.resolve("data/store/answers.sqlite-wal")).isNotEmptyFile();
  }
}
