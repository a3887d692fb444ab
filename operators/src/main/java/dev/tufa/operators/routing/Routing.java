package dev.tufa.operators.routing;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.audit.Rest;
import dev.tufa.operators.bulk.AnswerPage;
import dev.tufa.operators.bulk.Bulk;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.bulk.Lowest;
import dev.tufa.operators.bulk.Page;
import dev.tufa.operators.cascade.Guesser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** One router's guesses for all the rows. They stay with the workers, but for the fetched rows'. */
final class Routing implements AutoCloseable {
  private final Router router;
  private final Topic topic;
  private final Fetched fetched;
  private final Bulk<Routes> routes;
  private final Tally unfetched;
  private final List<Guess> guesses = new ArrayList<>();

  Routing(
      StatementContext context,
      BulkRows input,
      Topic topic,
      Topic.Given given,
      Router router,
      Fetched fetched) {
    this.router = router;
    this.topic = topic;
    this.fetched = fetched;
    this.routes =
        input
            .pages()
            .map(
                context, "Guessing", (page, embedder) -> new Routes(page, given, router, embedder));
    List<Leaning> leanings = topic.leanings();
    int labels = topic.labels();
    this.unfetched = routes.fold(part -> part.tally(leanings, labels), Tally::merge);
    fetchGuesses();
  }

  Router router() {
    return router;
  }

  Way way(Leaning leaning) {
    return new Way(leaning);
  }

  /** Fetches so many more of the most doubtful rows, among about so many random ones. */
  void fetchDoubtful(int count, int among) {
    if (unfetched.rows() > 0) {
      Leaning leaning = topic.leanings().get(0);
      long[] held = fetched.numbers(IntStream.range(0, fetched.size())).sorted().toArray();
      double share = Math.min(1, (double) among / unfetched.rows());
      Fingerprint ticket = Fingerprint.of("doubts after " + held.length);
      fetch(part -> part.mostDoubtful(leaning, held, count, share, ticket));
    }
  }

  @Override
  public void close() {
    routes.close();
  }

  @CanIgnoreReturnValue
  private int[] fetch(Bulk.Task<Routes, Lowest> choice) {
    int[] rows = fetched.add(routes.fold(choice, Lowest::merge).rows());
    fetchGuesses();
    return rows;
  }

  /** They come from the workers, since the driver's own arithmetic might round another way. */
  private void fetchGuesses() {
    long[] numbers =
        fetched.numbers(IntStream.range(guesses.size(), fetched.size())).sorted().toArray();
    if (numbers.length == 0) {
      return;
    }
    Map<Long, Guess> found = routes.fold(part -> part.guesses(numbers), Routing::union);
    while (guesses.size() < fetched.size()) {
      Page.Row row = fetched.get(guesses.size());
      Guess guess = requireNonNull(found.get(row.number()));
      guesses.add(guess);
      unfetched.add(guess, row.weight(), -1);
    }
  }

  @SuppressWarnings("NonApiType") // A task's result must be of a serializable type.
  private static <K, V> HashMap<K, V> union(HashMap<K, V> some, HashMap<K, V> more) {
    some.putAll(more);
    return some;
  }

  /** The guesses under one leaning. */
  final class Way implements Guesser.Guesses, Rest {
    private final Leaning leaning;

    private Way(Leaning leaning) {
      this.leaning = leaning;
    }

    Leaning leaning() {
      return leaning;
    }

    Router router() {
      return router;
    }

    /** The LLM's answers, by row number, stand in place of the guesses. */
    Bulk<AnswerPage> answers(Map<Long, Answer> asked) {
      Leaning own = leaning;
      List<Answer> byLabel = byLabel();
      return routes.map(part -> part.answers(own, asked, byLabel));
    }

    /** The same where the driver must see each page to find its answers. */
    Bulk<AnswerPage> answersOnDriver(Function<Page, Map<Long, Answer>> known) {
      List<Answer> byLabel = byLabel();
      return routes.mapOnDriver(part -> part.answers(leaning, known.apply(part.page()), byLabel));
    }

    /** The rows that an earlier stage's failure has settled. */
    Map<Page.Row, Answer> givenFailures() {
      return routes.fold(Routes::failures, Routing::union);
    }

    private List<Answer> byLabel() {
      return IntStream.range(0, topic.labels()).mapToObj(topic::answer).toList();
    }

    @Override
    public int label(int row) {
      return leaning.label(guesses.get(row));
    }

    @Override
    public int alternative(int row, int label) {
      Guess guess = guesses.get(row);
      return label == guess.first() ? guess.second() : guess.first();
    }

    @Override
    public double chanceWrong(int row, int label) {
      return guesses.get(row).chanceWrong(label);
    }

    @Override
    public double regret(int label) {
      return leaning.regret(label);
    }

    @Override
    public Optional<Rest> rest() {
      return Optional.of(this);
    }

    @Override
    public long[] fetchedWeights() {
      return fetched.weights();
    }

    @Override
    public int guess(int row) {
      return label(row);
    }

    @Override
    public int size() {
      return unfetched.rows();
    }

    @Override
    public long[] weightByLabel() {
      return unfetched.weights(leaning);
    }

    @Override
    public double[] wrongByLabel() {
      return unfetched.wrong(leaning);
    }

    @Override
    public int[] draw(IntToDoubleFunction harm, int[] settled, int count, Fingerprint ticket) {
      Leaning own = leaning;
      double[] harms = IntStream.range(0, topic.labels()).mapToDouble(harm).toArray();
      long[] passedOver = fetched.numbers(Arrays.stream(settled)).sorted().toArray();
      return fetch(part -> part.draw(own, harms, passedOver, count, ticket));
    }
  }
}
