package dev.tufa.faults;

import static dev.tufa.faults.ProviderFault.NONE;
import static dev.tufa.faults.ProviderFault.RATE_LIMIT;
import static dev.tufa.faults.ProviderFault.REFUSED;
import static dev.tufa.faults.ProviderFault.SPENT_QUOTA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tufa.Tufa;
import dev.tufa.core.ErrorCode;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever a provider does, the rows are right, and no answer that arrived is paid for again. */
@Tag("slow")
@Timeout(120)
class ProviderFaultsTest extends ProviderFixture {
  private static final int LANES = 4;

  /** What a statement takes with no fault. A join's audit asks about a few pairs twice. */
  private record Usual(int requests, Multiset<String> answered) {}

  @ParameterizedTest
  @EnumSource
  void ridesOutEveryPassingFault(Work work) throws Exception {
    Usual usual = usual(work);
    Queue<ProviderFault> faults =
        new ArrayDeque<>(EnumSet.complementOf(EnumSet.of(NONE, SPENT_QUOTA)));
    Set<String> spoiled = new HashSet<>();
    provider.script =
        (number, subjects) -> {
          synchronized (faults) {
            // A text that is refused alone is not asked about again.
            boolean spared =
                faults.isEmpty()
                    || subjects.size() == 1
                    || (number % 2 == 0 && !Collections.disjoint(spoiled, subjects));
            spoiled.addAll(subjects);
            return spared ? NONE : faults.remove();
          }
        };
    assertFinishes(work, usual);
    assertThat(faults).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aQuotaSpentHalfWayLosesNothing(Work work) throws Exception {
    Usual usual = usual(work);
    int last = provider.requests() + usual.requests() / 2;
    provider.script = (number, subjects) -> number <= last ? NONE : SPENT_QUOTA;
    assertStops(() -> run(work, LANES), ErrorCode.MODEL_QUOTA);
    assertThat(provider.answered).isNotEmpty();
    assertThat(provider.played.count(SPENT_QUOTA)).isBetween(1, LANES);
    provider.script = (number, subjects) -> NONE;
    assertFinishes(work, usual);
  }

  @ParameterizedTest
  @EnumSource
  void aModelThatTurnsToRefusingStopsTheStatement(Work work) throws Exception {
    Usual usual = usual(work);
    int last = provider.requests() + usual.requests() / 2;
    provider.script = (number, subjects) -> number <= last ? NONE : REFUSED;
    assertStops(() -> run(work, LANES), ErrorCode.TOO_MANY_FAILURES);
    provider.script = (number, subjects) -> NONE;
    assertFinishes(work, usual);
  }

  @ParameterizedTest
  @EnumSource
  void givingUpOnASilentProviderLosesNothing(Work work) throws Exception {
    Usual usual = usual(work);
    int last = provider.requests() + usual.requests() / 2;
    var running = new CompletableFuture<Statement>();
    provider.script =
        (number, subjects) -> {
          if (number > last) {
            cancel(running.join());
            new CountDownLatch(1).await();
          }
          return NONE;
        };
    try (Tufa tufa = open(work, 1)) {
      assertStops(() -> rows(tufa, work.sql, running::complete), ErrorCode.CANCELLED);
    }
    provider.script = (number, subjects) -> NONE;
    assertFinishes(work, usual);
  }

  @ParameterizedTest
  @EnumSource(names = {"EXACT_FILTER", "EXACT_JOIN"})
  void repliesInFlightOutliveTheFailureOfAnotherRequest(Work work) throws Exception {
    Usual usual = usual(work);
    int doomed = provider.requests() + LANES;
    provider.script =
        (number, subjects) -> {
          // The failed request's thread ends only once its fault is the statement's.
          holdWhile(
              () -> number < doomed && (provider.requests() < doomed || requestThreads() == LANES));
          return number < doomed ? NONE : SPENT_QUOTA;
        };
    assertStops(() -> run(work, LANES), ErrorCode.MODEL_QUOTA);
    assertThat(provider.played.count(NONE)).isEqualTo(LANES - 1);
    assertThat(provider.requests()).isEqualTo(doomed);
    provider.script = (number, subjects) -> NONE;
    assertFinishes(work, usual);
  }

  @Test
  void aTextThatIsAlwaysRefusedIsNeitherTrueNorFalse() throws SQLException {
    provider.script =
        (number, subjects) -> subjects.contains("refund|thanks for order 7") ? REFUSED : NONE;
    try (Tufa tufa = open(Work.EXACT_FILTER, LANES)) {
      String sql = "SELECT id FROM notes WHERE id < 400 AND (body MEANS 'refund') IS NULL";
      assertThat(rows(tufa, sql, statement -> {})).containsExactly(7);
    }
    assertThat(provider.answered).hasSize(399).doesNotHaveDuplicates();
  }

  /** Each reply is held until every lane is in use, so the statement ends only if they stay so. */
  @Test
  void aFreedLaneIsFilledAtOnceAndOnTheSameConnection() throws SQLException {
    int requests = 400 / 25;
    provider.script =
        (number, subjects) -> {
          holdWhile(() -> provider.requests() < Math.min(requests, number + LANES - 1));
          return NONE;
        };
    assertThat(run(Work.EXACT_FILTER, LANES)).isEqualTo(Work.EXACT_FILTER.rightRows());
    assertThat(provider.requests()).isEqualTo(requests);
    assertThat(provider.clientPorts).hasSizeLessThan(2 * LANES);
  }

  /** Two requests are held until a third has been turned away. */
  @Test
  void aProviderThatTakesTwoAtOnceServesTwoStatements() throws Exception {
    var places = new Semaphore(2);
    var crowded = new CountDownLatch(1);
    provider.script =
        (number, subjects) -> {
          if (!places.tryAcquire()) {
            crowded.countDown();
            return RATE_LIMIT;
          }
          crowded.await();
          places.release();
          return NONE;
        };
    try (Tufa tufa = open(Work.EXACT_FILTER, 16)) {
      var join = new FutureTask<>(() -> rows(tufa, Work.EXACT_JOIN.sql, statement -> {}));
      new Thread(join).start();
      assertThat(rows(tufa, Work.EXACT_FILTER.sql, statement -> {}))
          .isEqualTo(Work.EXACT_FILTER.rightRows());
      assertThat(join.get()).isEqualTo(Work.EXACT_JOIN.rightRows());
    }
    assertThat(Set.copyOf(provider.answered)).hasSameSizeAs(provider.answered);
  }

  /** The provider's minute is eight requests long, and it serves the first three. */
  @Test
  void aLimitByTheMinuteIsWaitedOut() throws SQLException {
    provider.script = (number, subjects) -> number % 8 < 3 ? NONE : RATE_LIMIT;
    assertThat(run(Work.EXACT_FILTER, 16)).isEqualTo(Work.EXACT_FILTER.rightRows());
    assertThat(provider.answered).hasSize(400).doesNotHaveDuplicates();
  }

  private Usual usual(Work work) throws SQLException, IOException {
    assertThat(run(work, LANES)).isEqualTo(work.rightRows());
    var usual = new Usual(provider.requests(), ImmutableMultiset.copyOf(provider.answered));
    assertThat(usual.answered().size() < work.subjects).isEqualTo(work.mode.equals("certified"));
    MoreFiles.deleteRecursively(scratch.resolve("store"), RecursiveDeleteOption.ALLOW_INSECURE);
    provider.answered.clear();
    provider.played.clear();
    return usual;
  }

  private void assertFinishes(Work work, Usual usual) throws SQLException {
    assertThat(run(work, LANES)).isEqualTo(work.rightRows());
    assertThat(provider.answered.entrySet())
        .filteredOn(
            paid -> paid.getCount() > Math.max(1, usual.answered().count(paid.getElement())))
        .isEmpty();
    int requests = provider.requests();
    assertThat(run(work, LANES)).isEqualTo(work.rightRows());
    assertThat(provider.requests()).isEqualTo(requests);
  }

  private static void assertStops(ThrowingCallable statement, ErrorCode code) {
    assertThatThrownBy(statement)
        .hasFieldOrPropertyWithValue("SQLState", code.sqlState())
        .hasMessageContaining("are kept");
  }

  private static void holdWhile(BooleanSupplier condition) throws InterruptedException {
    while (condition.getAsBoolean()) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      Thread.onSpinWait();
    }
  }

  private static long requestThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals("tufa-request"))
        .count();
  }

  private static void cancel(Statement statement) {
    try {
      statement.cancel();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
