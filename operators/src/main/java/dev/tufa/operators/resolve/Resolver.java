package dev.tufa.operators.resolve;

import com.google.common.primitives.Longs;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.join.Search;
import dev.tufa.operators.join.Space;
import dev.tufa.operators.join.Sweep;
import dev.tufa.operators.join.Taught;
import dev.tufa.operators.join.Verdicts;
import dev.tufa.operators.stage.SavedStage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Answers {@code RESOLVE}: searches for texts that match, and groups them. */
public final class Resolver {
  /** The texts of a group this large may have had only each other as neighbours. */
  private static final int CROWDED = 6;

  /** Nothing is proved of the groups, even when every pair was asked about. */
  private record Grouped(boolean everyPair) implements Promise {
    @Override
    public String describe() {
      return everyPair
          ? "grouped on confirmed matches, having asked about every pair"
          : "grouped on confirmed matches among neighbours, recall not proved";
    }
  }

  private final StatementContext context;
  private final Asker asker;

  /** By question, the spelling that each text has been given in this statement. */
  private final Map<Question, Map<String, String>> given = new HashMap<>();

  private boolean failed;

  public Resolver(StatementContext context, Asker asker) {
    this.context = context;
    this.asker = asker;
  }

  /** Takes these spellings, by text, as given by an earlier call. */
  public void keep(Question.Match question, Map<String, String> spellings) {
    spellings.forEach(given.computeIfAbsent(question, key -> new HashMap<>())::putIfAbsent);
  }

  /**
   * The spelling of each row's text in column 0. A text keeps the one that an earlier call gave.
   */
  public List<Answer> resolve(Question.Match question, DistinctRows input) {
    Map<String, String> spellings = given.computeIfAbsent(question, key -> new HashMap<>());
    SortedMap<String, Long> weights = new TreeMap<>();
    for (int row = 0; row < input.size(); row++) {
      String text = input.text(0, row);
      if (text != null && !spellings.containsKey(text)) {
        weights.merge(text, input.weight(row), Long::sum);
      }
    }
    if (!weights.isEmpty()) {
      context.meter().sawTexts(weights.size());
      spellings.keySet().forEach(text -> weights.put(text, 0L));
      List<String> texts = List.copyOf(weights.keySet());
      long[] chosen = spell(question, texts, Longs.toArray(weights.values()), spellings);
      for (int text = 0; text < texts.size(); text++) {
        spellings.put(texts.get(text), texts.get((int) chosen[text]));
      }
    }
    return IntStream.range(0, input.size())
        .mapToObj(row -> spellings.get(input.text(0, row)))
        .map(spelling -> spelling == null ? Answer.NONE : new Answer.Value(spelling))
        .toList();
  }

  /** Whether the LLM has failed on some pair in this statement. */
  public boolean hasFailed() {
    return failed;
  }

  /** For each of the texts, which are sorted, the position of its spelling. */
  private long[] spell(
      Question.Match question, List<String> texts, long[] weights, Map<String, String> earlier) {
    var verdicts = new Verdicts(context, asker, question, texts, texts);
    var groups = new Groups(verdicts, texts, weights);
    List<String> input = new ArrayList<>();
    for (int text = 0; text < texts.size(); text++) {
      String spelling = earlier.get(texts.get(text));
      if (spelling != null) {
        groups.fix(text, Collections.binarySearch(texts, spelling));
      }
      input.addAll(List.of(texts.get(text), weights[text] + " " + groups.spelling(text)));
    }
    Space space = Space.within(texts, groups.spellings());
    boolean everyPair = context.settings().get(Settings.MODE) == Mode.EXACT || space.small();
    SavedStage stage = verdicts.stage(verdicts.key("resolve", Fingerprint.of(input)));
    Optional<long[]> saved = stage.findNumbers();
    SortedMap<Long, Answer> taught =
        Taught.within(
            context, question, Space.within(texts, IntStream.range(0, texts.size()).toArray()));
    if (saved.isPresent()) {
      context.meter().reused(texts.size() - earlier.size());
    } else {
      groups.learn(taught);
      if (everyPair) {
        sweep(space, verdicts, groups);
      } else {
        search(texts, verdicts, groups);
      }
    }
    long[] chosen =
        saved.orElseGet(
            () -> IntStream.range(0, texts.size()).mapToLong(groups::spelling).toArray());
    // After a failure the next run must ask again.
    if (saved.isEmpty() && verdicts.failures().length == 0) {
      stage.saveNumbers(chosen);
    }
    failed |= verdicts.failures().length > 0;
    verdicts.warnOfFailures("RESOLVE may have left their texts apart");
    context.meter().promise(new Grouped(everyPair));
    return chosen;
  }

  private void sweep(Space space, Verdicts verdicts, Groups groups) {
    String advice = space.small() ? "" : "Setting mode=fast asks only about likely pairs.";
    new Sweep(context, asker, space, verdicts).all(new Errand(Errand.PLAIN.task(), advice));
    groups.propose(verdicts.matches());
  }

  /** Searches among the groups' spellings, and again for as long as large groups go on merging. */
  private void search(List<String> texts, Verdicts verdicts, Groups groups) {
    var goal =
        new Search.Goal() {
          @Override
          public double leastYield() {
            return Search.yieldFor(context.settings().get(Settings.RECALL));
          }

          @Override
          public boolean wants(long pair) {
            return groups.mayMerge(pair);
          }

          @Override
          public void found(long[] pairs) {
            groups.propose(pairs);
          }
        };
    int[] searched;
    do {
      searched = groups.spellings();
      new Search(context, Space.within(texts, searched), verdicts).run(goal);
    } while (groups.largest() >= CROWDED && groups.spellings().length < searched.length);
  }
}
