package dev.tufa.agent.web.chat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.agent.conversation.Status;
import dev.tufa.agent.event.Event;
import dev.tufa.agent.event.Logged;
import dev.tufa.core.meter.Progress;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class RunTest {
  private final Run run = new Run(2);

  @Test
  void wordsAndProgressLastUntilTheNextEvent() {
    var latest = new Progress.Step("Asking", 2, 3, Progress.Unit.JUDGMENTS);
    run.words("Let me ");
    run.words("look.");
    run.progress(new Progress.Step("Asking", 1, 3, Progress.Unit.JUDGMENTS));
    run.progress(latest);
    assertThat(run.live().words()).isEqualTo("Let me look.");
    assertThat(run.live().progress()).containsExactly(latest);

    run.event(new Logged(3, Instant.EPOCH, new Event.Held("call", "query", "SELECT 1", false)));
    assertThat(run.live().words()).isEmpty();
    assertThat(run.live().progress()).isEmpty();
    assertThat(run.live().status()).isEqualTo(Status.WAITING);
  }

  @Test
  void aWaitEndsWithTheNextWordOrAtOnceForAPageThatIsBehind() {
    long seen = run.live().version();
    run.awaitNews(1, seen, Duration.ofDays(1));
    var waited = CompletableFuture.runAsync(() -> run.awaitNews(2, seen, Duration.ofDays(1)));
    run.words("Hello");
    assertThat(waited).succeedsWithin(Duration.ofMinutes(1));
  }
}
