package dev.tufa.operators.score;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.primitives.ImmutableLongArray;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.cost.TopSearches;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Series;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.bulk.AnswerPage;
import dev.tufa.operators.bulk.Bulk;
import dev.tufa.operators.bulk.BulkAnswers;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.bulk.Lowest;
import dev.tufa.operators.bulk.Page;
import dev.tufa.operators.learning.Blend;
import dev.tufa.operators.learning.EmbedderChoice;
import dev.tufa.operators.learning.Features;
import dev.tufa.operators.stage.SavedStage;
import java.io.DataInput;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** As {@link TopStage}, for texts that stay with the engine's workers. */
final class BulkTopStage {
  /** A search starts from so many stored scores, and finds others if it comes to their texts. */
  private static final int MOST_STORED = 20_000;

  /** The numbers of the texts that a search knew at its start, or else at its finish. */
  private record Saved(ImmutableLongArray known, boolean rough, boolean finished) {}

  private final Contest contest;
  private final StatementContext context;
  private final BulkRows input;
  private final long rows;
  private final Series series;
  private final Asker asker;
  private final Contenders contenders;
  private final Leaderboard board;
  private final Outranked promise;
  private final Fingerprint key;
  private final SavedStage stage;
  private final Map<Long, Answer> scores = new HashMap<>();
  private final Map<Page.Row, Answer> failures = new LinkedHashMap<>();

  BulkTopStage(Contest contest, Asker asker, BulkRows input) {
    this.contest = contest;
    this.context = contest.context();
    this.input = input;
    this.rows =
        input
            .pages()
            .fold(page -> IntStream.range(0, page.size()).mapToLong(page::weight).sum(), Long::sum);
    this.series = new Series(input.size(), Series.Outlay.UNKNOWN);
    this.asker = asker.inSteps(series);
    this.contenders = new Contenders(input);
    this.board = new Leaderboard(contenders.weights(), input.size(), rows, contest.limit());
    this.promise = Outranked.of(context.settings(), contest.limit(), rows);
    this.key = contest.key(input);
    this.stage = contest.stage(key);
  }

  /** Empty, with nothing asked, where a search does not pay. */
  Optional<BulkAnswers> run() {
    Optional<Saved> saved = stage.find(BulkTopStage::read);
    List<Page.Row> start =
        saved.map(state -> input.numbered(state.known().toArray())).orElseGet(this::stored);
    if (saved.isEmpty()
        && !TopSearches.pays(
            context.settings(), input.size() - start.size(), contest.limit(), rows)) {
      return Optional.empty();
    }
    Texts.check(List.of(input.longestText()));
    context.meter().sawTexts(input.size());
    int[] texts = contenders.add(start);
    board.putAll(texts, merits(texts, Errand.PLAIN));
    if (saved.filter(Saved::finished).isEmpty()) {
      search(saved.map(Saved::rough));
    }
    series.warn(context.meter());
    contest.conclude(board, promise);
    return Optional.of(new BulkAnswers(answers(input, scores), failures));
  }

  private void search(Optional<Boolean> wasRough) {
    List<String> sample = contenders.addSample(key);
    boolean rough =
        wasRough.orElseGet(
            () -> EmbedderChoice.isRough(context, sample, (double) input.size() / sample.size()));
    save(rough, false);
    StatementContext guessing = rough ? context.with(context.embedder().rough()) : context;
    List<String> texts = contenders.texts();
    Supplier<Ranker> ranker =
        Suppliers.memoize(
            () -> new Ranker(guessing, texts, Features.portable(guessing, texts, Blend.QUESTION)));
    new Search(
            board,
            (count, ticket) -> contenders.draw(board, count, ticket),
            (chosen, later) -> merits(chosen, contest.errand(promise).followedBy(later)),
            known -> contenders.rank(guessing, ranker.get(), known),
            promise,
            contest.risk(),
            key)
        .run();
    save(rough, true);
  }

  /** The rows whose scores a person has taught, and some whose scores are stored, in order. */
  private List<Page.Row> stored() {
    Set<Fingerprint> known = new HashSet<>(context.store().allTaught(contest.question()).keySet());
    known.addAll(context.store().findAll(contest.answersKey(), MOST_STORED).keySet());
    return known.isEmpty()
        ? List.of()
        : input
            .pages()
            .fold(
                page ->
                    Lowest.of(
                        page,
                        known.size(),
                        row ->
                            known.contains(Fingerprint.of(requireNonNull(page.text(0, row))))
                                ? 0
                                : Double.POSITIVE_INFINITY),
                Lowest::merge)
            .rows();
  }

  private double[] merits(int[] texts, Errand errand) {
    context.cancellation().check();
    series.begin(texts.length);
    AnswerSheet sheet =
        asker.reuse(
            contest.question(),
            new Texts(Arrays.stream(texts).mapToObj(contenders.texts()::get).toList()));
    asker.ask(sheet, sheet.unasked(), errand);
    asker.warnOfFailures(sheet);
    double[] merits = new double[texts.length];
    for (int i = 0; i < texts.length; i++) {
      Answer score = requireNonNull(sheet.get(i));
      scores.put(contenders.get(texts[i]).number(), score);
      if (score instanceof Answer.Failed) {
        failures.put(contenders.get(texts[i]), score);
      }
      merits[i] = Leaderboard.meritOf(score, contest.highest());
    }
    return merits;
  }

  private static Bulk<AnswerPage> answers(BulkRows input, Map<Long, Answer> scores) {
    return input
        .pages()
        .map(
            page ->
                new AnswerPage(page, row -> scores.getOrDefault(page.number(row), Answer.NONE)));
  }

  private void save(boolean rough, boolean finished) {
    stage.save(
        out -> {
          SavedStage.writeNumbers(out, contenders.numbers(board));
          out.writeBoolean(rough);
          out.writeBoolean(finished);
        });
  }

  private static Saved read(DataInput in) throws IOException {
    return new Saved(
        ImmutableLongArray.copyOf(SavedStage.readNumbers(in)), in.readBoolean(), in.readBoolean());
  }
}
