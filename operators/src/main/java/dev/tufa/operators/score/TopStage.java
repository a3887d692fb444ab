package dev.tufa.operators.score;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.image.Tickets;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.cost.TopSearches;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.cascade.WeightedTexts;
import dev.tufa.operators.stage.SavedStage;
import dev.tufa.operators.stage.StageKey;
import java.io.DataInput;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs the search for one limited sort, or picks it up from the store. */
final class TopStage {
  /** Of the saved bytes and of the search's course, since a stopped search is replayed. */
  private static final int VERSION = 1;

  /** The texts that a search knew at its start, or else at its finish. */
  private record Saved(BitSet known, boolean finished) {}

  /** Not exact: a row left out may tie, and a later sort key might have put it first. */
  private record Unbeatable() implements Promise {
    @Override
    public String describe() {
      return "no row left out can score better than those returned, though some may tie";
    }
  }

  private final StatementContext context;
  private final Asker asker;
  private final WeightedTexts input;
  private final AnswerSheet sheet;
  private final boolean highest;
  private final long limit;
  private final Leaderboard board;
  private final Outranked promise;
  private final double risk;
  private final Fingerprint key;
  private final SavedStage stage;

  /** Looks up the stored answers, and asks nothing yet. */
  TopStage(
      StatementContext context,
      Asker asker,
      Question.Score question,
      DistinctRows rows,
      long limit,
      boolean highest,
      double share) {
    this.context = context;
    this.asker = asker;
    this.input = new WeightedTexts(rows);
    this.sheet = asker.open(question, new Texts(input.texts()));
    this.highest = highest;
    this.limit = limit;
    this.board = new Leaderboard(input.weights(), limit);
    this.promise = Outranked.of(context.settings(), limit, input.rows(text -> true));
    this.risk = share * (1 - promise.confidence());
    String work =
        "top %s %s by %s".formatted(limit, highest ? "highest" : "lowest", question.fingerprint());
    this.key = StageKey.of(context, List.of(work, "version " + VERSION), rows, risk);
    this.stage = new SavedStage(context.store(), key, Set.of(sheet.key()), VERSION);
  }

  List<Answer> run() {
    BitSet stored = new BitSet();
    all().filter(text -> sheet.get(text) != null).forEach(stored::set);
    context.meter().sawTexts(input.size());
    context.meter().reused(stored.cardinality());
    Optional<Saved> saved = stage.find(TopStage::read);
    if (saved.isPresent() && saved.get().finished()) {
      enter(saved.get().known().stream());
    } else if (searchPays(input.size() - stored.cardinality())) {
      search(saved.map(Saved::known).orElse(stored));
    } else {
      enter(all());
    }
    asker.warnOfFailures(sheet);
    context.meter().promise(promised());
    BitSet known = board.known();
    return input.byRow(text -> known.get(text) ? requireNonNull(sheet.get(text)) : Answer.NONE);
  }

  private Promise promised() {
    if (board.pool() == 0) {
      return Promise.EXACT;
    }
    return board.unbeatable() ? new Unbeatable() : promise;
  }

  private boolean searchPays(int open) {
    return !Tickets.anyIn(input.texts())
        && TopSearches.pays(context.settings(), open, limit, input.rows(text -> true));
  }

  private void search(BitSet start) {
    save(start, false);
    enter(start.stream());
    String advice = promise.proved() ? "Setting mode=fast skips the audit." : "";
    Errand errand = new Errand("Looking for the best scores", advice);
    Supplier<Ranker> ranker = Suppliers.memoize(() -> new Ranker(context, input.texts()));
    Search.Source source = (texts, later) -> merits(texts, errand.followedBy(later));
    new Search(board, source, known -> ranker.get().rank(known), promise, risk, key).run();
    save(board.known(), true);
  }

  private void enter(IntStream chosen) {
    int[] texts = chosen.toArray();
    double[] merits = merits(texts, Errand.PLAIN);
    for (int i = 0; i < texts.length; i++) {
      board.put(texts[i], merits[i]);
    }
  }

  private double[] merits(int[] texts, Errand errand) {
    context.cancellation().check();
    asker.ask(sheet, texts, errand);
    return Arrays.stream(texts).mapToDouble(this::merit).toArray();
  }

  private double merit(int text) {
    if (sheet.get(text) instanceof Answer.Value value) {
      double score = Double.parseDouble(value.text());
      return highest ? score : 1 - score;
    }
    return Leaderboard.UNSCORED;
  }

  private IntStream all() {
    return IntStream.range(0, input.size());
  }

  private void save(BitSet known, boolean finished) {
    byte[] bytes = known.toByteArray();
    stage.save(
        out -> {
          out.writeInt(bytes.length);
          out.write(bytes);
          out.writeBoolean(finished);
        });
  }

  private static Saved read(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return new Saved(BitSet.valueOf(bytes), in.readBoolean());
  }
}
