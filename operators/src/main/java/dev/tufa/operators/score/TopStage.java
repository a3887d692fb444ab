package dev.tufa.operators.score;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.image.Tickets;
import dev.tufa.core.question.Answer;
import dev.tufa.cost.TopSearches;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.cascade.WeightedTexts;
import dev.tufa.operators.stage.SavedStage;
import java.io.DataInput;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs the search for one limited sort, or picks it up from the store. */
final class TopStage {
  /** The texts that a search knew at its start, or else at its finish. */
  private record Saved(BitSet known, boolean finished) {}

  private final StatementContext context;
  private final Asker asker;
  private final WeightedTexts input;
  private final AnswerSheet sheet;
  private final Contest contest;
  private final Leaderboard board;
  private final Outranked promise;

  private final Fingerprint key;
  private final SavedStage stage;

  /** Looks up the stored answers, and asks nothing yet. */
  TopStage(Contest contest, Asker asker, DistinctRows rows) {
    this.contest = contest;
    this.context = contest.context();
    this.asker = asker;
    this.input = new WeightedTexts(rows);
    this.sheet = asker.open(contest.question(), new Texts(input.texts()));

    this.board = new Leaderboard(input.weights(), contest.limit());
    this.promise = Outranked.of(context.settings(), contest.limit(), input.rows(text -> true));

    this.key = contest.key(rows);
    this.stage = contest.stage(key);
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
    contest.conclude(board, promise);
    BitSet known = board.known();
    return input.byRow(text -> known.get(text) ? requireNonNull(sheet.get(text)) : Answer.NONE);
  }

  private boolean searchPays(int open) {
    return !Tickets.anyIn(input.texts())
        && TopSearches.pays(context.settings(), open, contest.limit(), input.rows(text -> true));
  }

  private void search(BitSet start) {
    save(start, false);
    enter(start.stream());
    Errand errand = contest.errand(promise);
    Supplier<Ranker> ranker = Suppliers.memoize(() -> new Ranker(context, input.texts()));
    Search.Source source = (texts, later) -> merits(texts, errand.followedBy(later));
    new Search(
            board,
            board::draw,
            source,
            known -> ranker.get().rank(known),
            promise,
            contest.risk(),
            key)
        .run();
    save(board.known(), true);
  }

  private void enter(IntStream chosen) {
    int[] texts = chosen.toArray();
    board.putAll(texts, merits(texts, Errand.PLAIN));
  }

  private double[] merits(int[] texts, Errand errand) {
    context.cancellation().check();
    asker.ask(sheet, texts, errand);
    return Arrays.stream(texts)
        .mapToDouble(text -> Leaderboard.meritOf(sheet.get(text), contest.highest()))
        .toArray();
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
