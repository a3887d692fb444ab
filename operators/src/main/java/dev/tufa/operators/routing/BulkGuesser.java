package dev.tufa.operators.routing;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.operators.cascade.Guesser;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fits routers on the driver, has the workers apply them, and fetches the rows that they doubt. */
final class BulkGuesser implements Guesser, AutoCloseable {
  /** So many doubtful rows are fetched at a time. */
  private static final int DOUBTFUL = 10_000;

  /** Lessons are sought among so many rows. The most doubtful of more would be near copies. */
  private static final int SEARCHED = 100 * DOUBTFUL;

  /** All rows are guessed anew only once the answers have grown by this factor. */
  private static final double WORTH_A_PASS = 1.4;

  /** A router learns from no more answers than this. */
  private static final int MOST_EXAMPLES = 20_000;

  private final Topic topic;
  private final Fetched fetched;
  private final Function<Router, Routing> workers;
  private @Nullable Routing routing;
  private long answeredAtFit;
  private long answeredAtFetch = -DOUBTFUL;

  BulkGuesser(Topic topic, Fetched fetched, Function<Router, Routing> workers) {
    this.topic = topic;
    this.fetched = fetched;
    this.workers = workers;
  }

  @Override
  public List<Guesses> learn() {
    if (routing == null
        || (answeredAtFit < MOST_EXAMPLES && fetched.answered() > WORTH_A_PASS * answeredAtFit)) {
      answeredAtFit = fetched.answered();
      use(fetched.panel().fit());
    }
    return topic.leanings().stream().<Guesses>map(supplied(SEARCHED)::way).toList();
  }

  /** A pass over all rows is too dear for new doubts alone, so those of the freeze stand. */
  @Override
  public List<Guesses> review() {
    return List.of(supplied(Integer.MAX_VALUE).way(topic.leanings().get(0)));
  }

  /** Guesses all rows by this router, in place of any before it. */
  @CanIgnoreReturnValue
  Routing use(Router router) {
    close();
    routing = workers.apply(router);
    answeredAtFetch = -DOUBTFUL;
    return routing;
  }

  @Override
  public boolean alike(int row, int other) {
    return false;
  }

  @Override
  public void close() {
    if (routing != null) {
      routing.close();
      routing = null;
    }
  }

  /** The routing, with at least half of its latest doubtful rows still to be asked about. */
  private Routing supplied(int among) {
    Routing current = requireNonNull(routing);
    long answered = fetched.answered();
    while (answered - answeredAtFetch >= DOUBTFUL / 2) {
      current.fetchDoubtful(DOUBTFUL, among);
      // Rows that come with stored answers are no supply.
      answeredAtFetch = answered;
      answered = fetched.answered();
    }
    return current;
  }
}
