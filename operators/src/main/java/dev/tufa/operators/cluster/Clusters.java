package dev.tufa.operators.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.tufa.core.Cancellation;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.passage.WholeTexts;
import dev.tufa.operators.stage.SavedStage;
import dev.tufa.operators.stage.StageKey;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds and names the groups of one statement's {@code CLUSTER} calls. */
public final class Clusters {
  private record Call(String by, OptionalInt groups) {}

  /** What a call has settled for the rest of the statement. */
  private record Named(Boundaries boundaries, List<String> names, Map<String, Integer> groups) {}

  /** Nothing is proved of groups that no one has defined. */
  private record Unproved() implements Promise {
    @Override
    public String describe() {
      return "groups found from embeddings, not proved";
    }
  }

  private final StatementContext context;
  private final Asker asker;
  private final Map<Call, Named> calls = new HashMap<>();

  public Clusters(StatementContext context, Asker asker) {
    this.context = context;
    this.asker = asker.tolerant();
  }

  /**
   * The name of each row's group. A later call with the same arguments keeps the first one's
   * groups, and puts each new text in the nearest.
   *
   * @param by what to group by, or empty for the texts' overall meaning
   * @param groups how many there should be, or empty to choose
   */
  public List<Answer> cluster(String by, OptionalInt groups, DistinctRows input) {
    Set<String> distinct = new TreeSet<>();
    for (int row = 0; row < input.size(); row++) {
      String text = input.text(0, row);
      if (text != null) {
        distinct.add(text);
      }
    }
    if (distinct.isEmpty()) {
      return Collections.nCopies(input.size(), Answer.NONE);
    }
    List<String> texts = List.copyOf(distinct);
    Named named = calls.computeIfAbsent(new Call(by, groups), call -> first(call, texts));
    place(texts.stream().filter(text -> !named.groups().containsKey(text)).toList(), named);
    return IntStream.range(0, input.size())
        .mapToObj(row -> answer(input.text(0, row), named))
        .toList();
  }

  /** What the LLM is asked about a sample of the texts, to group them by something. */
  public static Question aspect(String by) {
    return Aspects.question(by);
  }

  /** The most texts in that sample. */
  public static int sampleSize(Settings settings, OptionalInt groups) {
    return Aspects.sampleSize(settings, groups);
  }

  /** What the LLM would be shown to name a group of these texts. */
  public static String typical(StatementContext context, List<String> texts) {
    return Namer.sample(
        context,
        IntStream.range(0, Math.min(texts.size(), Grouping.TYPICAL_TEXTS)).boxed().toList(),
        texts);
  }

  private static Answer answer(@Nullable String text, Named named) {
    return text == null
        ? Answer.NONE
        : new Answer.Value(named.names().get(requireNonNull(named.groups().get(text))));
  }

  private Named first(Call call, List<String> texts) {
    context.meter().sawTexts(texts.size());
    Grouping grouping = grouping(call, texts);
    int found = grouping.groups().size();
    if (found < call.groups().orElse(0)) {
      context
          .meter()
          .warn(
              "CLUSTER found %s, not %s, because too few of the texts differ."
                  .formatted(Figures.count(found, "group"), call.groups().getAsInt()));
    }
    List<String> names = new Namer(context, asker).names(call.by(), grouping.groups(), texts);
    Map<String, Integer> groups = new HashMap<>();
    for (int text = 0; text < texts.size(); text++) {
      groups.put(texts.get(text), grouping.groupOf(text));
    }
    context.meter().promise(new Unproved());
    return new Named(grouping.boundaries(), names, groups);
  }

  private void place(List<String> texts, Named named) {
    context.meter().sawTexts(texts.size());
    int[] groups =
        named.boundaries().groupsOf(WholeTexts.embed(context, texts), context.cancellation());
    for (int text = 0; text < groups.length; text++) {
      named.groups().put(texts.get(text), groups[text]);
    }
  }

  private Grouping grouping(Call call, List<String> texts) {
    long seed = context.seed();
    SavedStage stage = stage(call, texts);
    Optional<Grouping> saved = stage.find(Grouping::read);
    if (saved.isPresent()) {
      return saved.get();
    }
    Map<Integer, String> aspects =
        call.by().isBlank()
            ? Map.of()
            : new Aspects(context, asker, call.by()).of(texts, call.groups(), new Random(seed));
    var finder = new GroupFinder(new Random(seed), context.cancellation());
    Grouping grouping =
        aspects.isEmpty()
            ? byMeaning(texts, finder, call.groups())
            : byAspect(texts, aspects, finder, call.groups());
    // Groups that ignore BY are not kept, so that the next run tries again, or warns again.
    if (call.by().isBlank() || !aspects.isEmpty()) {
      stage.save(grouping::write);
    }
    return grouping;
  }

  private Grouping byMeaning(List<String> texts, GroupFinder finder, OptionalInt count) {
    float[][] embeddings = WholeTexts.embed(context, texts);
    Boundaries boundaries = finder.find(embeddings, count);
    int[] groups = boundaries.groupsOf(embeddings, context.cancellation());
    return Grouping.of(boundaries, groups, embeddings, texts);
  }

  /** Groups the aspects, and learns from those texts where the others belong. */
  private Grouping byAspect(
      List<String> texts, Map<Integer, String> aspects, GroupFinder finder, OptionalInt count) {
    Cancellation cancellation = context.cancellation();
    float[][] said = WholeTexts.embed(context, List.copyOf(aspects.values()));
    int[] found = finder.find(said, count).groupsOf(said, cancellation);
    int[] used = Arrays.stream(found).sorted().distinct().toArray();
    int[] known = Arrays.stream(found).map(group -> Arrays.binarySearch(used, group)).toArray();

    float[][] embeddings = WholeTexts.embed(context, texts);
    int[] asked = Ints.toArray(aspects.keySet());
    float[][] examples = Arrays.stream(asked).mapToObj(i -> embeddings[i]).toArray(float[][]::new);
    Boundaries boundaries = Ridge.fit(examples, known, used.length, cancellation);
    int[] groups = boundaries.groupsOf(embeddings, cancellation);
    for (int i = 0; i < asked.length; i++) {
      groups[asked[i]] = known[i];
    }
    List<String> wording =
        IntStream.range(0, texts.size()).mapToObj(i -> aspects.getOrDefault(i, "")).toList();
    return Grouping.of(boundaries, groups, embeddings, wording);
  }

  private SavedStage stage(Call call, List<String> texts) {
    String model = context.llm().profile().id();
    List<String> work =
        List.of(
            "cluster " + Grouping.VERSION, call.by(), Integer.toString(call.groups().orElse(0)));
    Fingerprint key = StageKey.of(context, work, Fingerprint.of(texts));
    Set<Fingerprint> questions =
        Set.of(
            Aspects.question(call.by()).keyFor(model),
            new Question.NameGroup(call.by()).keyFor(model));
    return new SavedStage(context.store(), key, questions, Grouping.VERSION);
  }
}
