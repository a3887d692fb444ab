package dev.tufa.operators.join;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.tufa.core.Cancellation;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Price;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.meter.Report;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.AnswerStore;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.Input;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.JoinSide;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.bulk.BulkAnswers;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.bulk.LocalBulk;
import dev.tufa.operators.bulk.Page;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A model that judges pairs by a rule, an embedder and a store, for statements run in turn. */
public final class PairBench implements Llm, AutoCloseable {
  public static final Question.Match SAME = new Question.Match("same");
  private static final Profile PROFILE = new Profile("fake", "fake", false, 25, 50, 8_000, 200, 2);

  public final List<Request> requests = Collections.synchronizedList(new ArrayList<>());

  /** By default, texts match if they start with the same word. */
  public BiFunction<String, String, Answer> rule =
      (left, right) -> Answer.of(firstWord(left).equals(firstWord(right)));

  /** The model says NO to everything in a request of more judgments. */
  int attention = Integer.MAX_VALUE;

  public int embedded;
  private final AnswerStore store = AnswerStore.open(Optional.empty());
  private Meter meter = new Meter(Price.FREE);

  /** Starts a statement with settings written as "name=value". */
  public StatementContext statement(String... assignments) {
    Settings settings =
        Settings.DEFAULTS.with("seed", "1").with("budget", "none").with("recall", "0.9");
    for (String assignment : assignments) {
      List<String> parts = Splitter.on('=').splitToList(assignment);
      settings = settings.with(parts.get(0), parts.get(1));
    }
    meter = new Meter(Price.FREE);
    embedded = 0;
    requests.clear();
    Embedder embedder =
        (texts, progress, cancellation) -> {
          embedded += texts.size();
          return texts.stream().map(PairBench::embed).toArray(float[][]::new);
        };
    return new StatementContext(
        settings,
        this,
        Optional.empty(),
        embedder,
        store,
        meter,
        Progress.SILENT,
        new Cancellation());
  }

  public void teach(String left, String right, Answer answer) {
    store.teach(SAME, Map.of(Fingerprint.of(left).then(Fingerprint.of(right)), answer));
  }

  /** That of the last statement. */
  public Report report() {
    return meter.report();
  }

  @Override
  public Profile profile() {
    return PROFILE;
  }

  @Override
  public Reply ask(Request request) {
    requests.add(request);
    boolean overwhelmed = request.judgments() > attention;
    List<Answer> answers = new ArrayList<>();
    for (Item item : request.items()) {
      item.candidates()
          .forEach(other -> answers.add(overwhelmed ? Answer.NO : rule.apply(item.text(), other)));
    }
    return new Reply(answers, Tokens.of(request, PROFILE));
  }

  @Override
  public void close() {
    store.close();
  }

  /** A made-up word for each number. */
  public static String word(int number) {
    return Long.toString(new SplittableRandom(number).nextLong(1L << 40, 1L << 41), 36);
  }

  public static String firstWord(String text) {
    return Splitter.on(' ').split(text).iterator().next();
  }

  public static List<String> texts(int count, IntFunction<String> text) {
    return IntStream.range(0, count).mapToObj(text).toList();
  }

  /** The distinct rows of columns of equal length, each weighing as often as it occurs. */
  public static DistinctRows table(List<List<String>> columns) {
    Map<List<String>, Long> counts = new LinkedHashMap<>();
    for (int row = 0; row < columns.get(0).size(); row++) {
      int at = row;
      counts.merge(columns.stream().map(column -> column.get(at)).toList(), 1L, Long::sum);
    }
    List<List<String>> texts = new ArrayList<>();
    int[][] codes = new int[columns.size()][];
    for (int column = 0; column < codes.length; column++) {
      int at = column;
      Map<String, Integer> known = new LinkedHashMap<>();
      codes[column] =
          counts.keySet().stream()
              .mapToInt(
                  row ->
                      row.get(at) == null
                          ? DistinctRows.NULL
                          : known.computeIfAbsent(row.get(at), key -> known.size()))
              .toArray();
      texts.add(List.copyOf(known.keySet()));
    }
    return new DistinctRows(
        texts, codes, counts.values().stream().mapToLong(count -> count).toArray());
  }

  /** All the pairs of these texts. */
  public static JoinInput.InBlocks sides(
      List<String> left, List<String> right, JoinInput.Kept kept) {
    return new JoinInput.InBlocks(side(left), side(right), kept);
  }

  /** The same join with its sides in pages of so many, whose rows lie in no order. */
  public static JoinInput.InBulk inBulk(JoinInput.InBlocks input, int mostHeld, int pageSize) {
    JoinInput.Tables tables =
        new JoinInput.Tables() {
          @Override
          public JoinInput.InBlocks whole() {
            return input;
          }

          @Override
          public List<Input> asForecast() {
            return List.of(input.left().rows(), input.right().rows());
          }

          @Override
          public BulkRows withLabels(boolean left, BulkAnswers labels) {
            throw new UnsupportedOperationException();
          }
        };
    return new JoinInput.InBulk(
        scattered(input.left().rows(), pageSize),
        scattered(input.right().rows(), pageSize),
        Space.of(input).size(),
        mostHeld,
        input.kept(),
        tables);
  }

  public static BulkRows scattered(DistinctRows input, int pageSize) {
    List<Page.Row> rows = new ArrayList<>();
    for (int row = 0; row < input.size(); row++) {
      rows.add(
          new Page.Row(
              row, input.weight(row), Arrays.asList(input.text(0, row), input.text(1, row))));
    }
    Collections.shuffle(rows, new Random(0));
    List<Page> pages =
        Lists.partition(rows, pageSize).stream().map(some -> new Page(2, some)).toList();
    return new BulkRows(new LocalBulk<>(pages), 2, input.size());
  }

  /** The texts, all in one block. */
  static JoinSide side(List<String> texts) {
    return new JoinSide(table(List.of(texts, Collections.nCopies(texts.size(), "0"))));
  }

  /** The sum of a random direction for each word. */
  private static float[] embed(String text) {
    double[] sum = new double[32];
    for (String word : Splitter.on(' ').split(text)) {
      SplittableRandom random = new SplittableRandom(word.hashCode());
      Arrays.setAll(sum, i -> sum[i] + random.nextDouble(-1, 1));
    }
    double length = Math.sqrt(Arrays.stream(sum).map(value -> value * value).sum());
    float[] vector = new float[sum.length];
    for (int i = 0; i < sum.length; i++) {
      vector[i] = (float) (sum[i] / length);
    }
    return vector;
  }
}
