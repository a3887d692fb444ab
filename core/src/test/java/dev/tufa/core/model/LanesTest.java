package dev.tufa.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class LanesTest {
  private final TufaException lasting = new TufaException(ErrorCode.MODEL_QUOTA, "Limited.");

  private record Alarm(Duration time, Runnable action) {}

  private final Queue<Alarm> alarms = new PriorityQueue<>(Comparator.comparing(Alarm::time));
  private Duration now = Duration.ZERO;
  private final Lanes lanes =
      new Lanes((time, action) -> alarms.add(new Alarm(now.plus(time), action)));

  @Test
  void aRequestWaitsForAFreeLane() throws InterruptedException {
    Lanes.Turn taken = wave(1).get(0);
    Thread second = queue(lanes.turn(1));
    assertThat(second.isAlive()).isTrue();
    taken.close();
    second.join();
  }

  @Test
  void theHighestLimitHoldsWhileItsRequestIsInHand() {
    wave(1);
    Lanes.Turn wider = lanes.turn(2);
    assertThat(entersAtOnce(wider)).isTrue();
    wider.close();
    assertThat(wave(1)).isEmpty();
  }

  @Test
  void aRefusalStopsEveryStatementForAsLongAsItSays() {
    Lanes.Turn refused = wave(1).get(0);
    refused.refused(limit(7));
    refused.close();
    pass(Duration.ofMillis(6_999));
    assertThat(wave(4)).isEmpty();
    pass(Duration.ofMillis(1));
    assertThat(wave(4)).isNotEmpty();
  }

  @Test
  void concurrencyFallsByHalfAndRecovers() {
    assertThat(serve(16, 15)).isEqualTo(16);
    List<Integer> widths = new ArrayList<>();
    for (int wave = 0; wave < 30; wave++) {
      widths.add(serve(16, 16));
    }
    assertThat(widths).isSorted().endsWith(16);
    assertThat(widths.get(0)).isBetween(8, 9);
  }

  @Test
  void aProviderThatTakesTwoAtOnceIsSeldomSentMore() {
    int sent = 0;
    int answered = 0;
    while (answered < 500) {
      int width = serve(64, 2);
      sent += width;
      answered += Math.min(width, 2);
    }
    assertThat(sent - answered).isLessThan(62 + answered / 20);
  }

  @Test
  void anOldLimitIsForgotten() {
    serve(16, 0);
    assertThat(serve(16, 16)).isEqualTo(1);
    pass(Duration.ofMinutes(5));
    assertThat(serve(16, 16)).isEqualTo(16);
  }

  @Test
  void aRefusedRequestKeepsItsPlace() throws InterruptedException {
    Lanes.Turn first = wave(1).get(0);
    first.refused(limit(1));
    Thread later = queue(lanes.turn(1));
    Thread again = queue(first);
    pass(Duration.ofSeconds(1));
    again.join();
    assertThat(later.isAlive()).isTrue();
    first.close();
    later.join();
  }

  @Test
  void aLimitThatNeverLiftsIsWaitedForOverTwoMinutes() {
    Lanes.Turn turn = lanes.turn(1);
    assertThatThrownBy(
            () -> {
              while (now.toMinutes() < 4) {
                if (entersAtOnce(turn)) {
                  turn.refused(limit(0));
                }
                pass(Duration.ofSeconds(1));
              }
            })
        .isSameAs(lasting);
    assertThat(now).isGreaterThan(Duration.ofMinutes(2));
  }

  @Test
  void anHourIsNotWaitedFor() {
    Lanes.Turn turn = wave(1).get(0);
    assertThatThrownBy(() -> turn.refused(limit(3_600))).isSameAs(lasting);
    turn.close();
    assertThat(wave(1)).hasSize(1);
  }

  @Test
  void aWithdrawnRequestDoesNotSitOutAPause() throws InterruptedException {
    Lanes.Turn turn = wave(1).get(0);
    turn.refused(limit(60));
    Thread waiting = queue(turn);
    turn.withdraw();
    waiting.join();
    assertThat(turn.enter()).isFalse();
  }

  /** Fills the lanes, of which the provider serves so many; returns how many were filled. */
  private int serve(int concurrency, int served) {
    List<Lanes.Turn> wave = wave(concurrency);
    wave.stream().skip(served).forEach(turn -> turn.refused(limit(1)));
    wave.stream().limit(served).forEach(Lanes.Turn::replied);
    wave.forEach(Lanes.Turn::close);
    pass(Duration.ofSeconds(1));
    return wave.size();
  }

  /** As many requests as get a lane without waiting. */
  private List<Lanes.Turn> wave(int concurrency) {
    List<Lanes.Turn> wave = new ArrayList<>();
    Lanes.Turn turn = lanes.turn(concurrency);
    for (; entersAtOnce(turn); turn = lanes.turn(concurrency)) {
      wave.add(turn);
    }
    turn.close();
    return wave;
  }

  /** An interrupt is noticed only by a thread that has to wait. */
  private static boolean entersAtOnce(Lanes.Turn turn) {
    Thread.currentThread().interrupt();
    try {
      return turn.enter() && Thread.interrupted();
    } catch (InterruptedException e) {
      return false;
    }
  }

  /** Starts a thread that wants a lane, and returns once it has one or is waiting. */
  private static Thread queue(Lanes.Turn turn) {
    var thread =
        new Thread(
            () -> {
              try {
                var unused = turn.enter();
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
              }
            });
    thread.start();
    while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
      Thread.onSpinWait();
    }
    return thread;
  }

  private void pass(Duration time) {
    now = now.plus(time);
    while (!alarms.isEmpty() && alarms.element().time().compareTo(now) <= 0) {
      alarms.remove().action().run();
    }
  }

  private RateLimited limit(int seconds) {
    return new RateLimited(Optional.of(Duration.ofSeconds(seconds)), lasting);
  }
}
