package dev.tufa.operators.cluster;

import com.google.common.primitives.Ints;
import dev.tufa.core.Cancellation;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Question;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.learning.EmbedderChoice;
import dev.tufa.operators.passage.WholeTexts;
import dev.tufa.operators.stage.SavedStage;
import dev.tufa.operators.stage.StageKey;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Groups some texts, or picks their grouping up from the store.
 *
 * @param rough whether the context's embedder is the rough one
 */
record Groupings(
    StatementContext context, Asker asker, String by, OptionalInt count, boolean rough) {
  /**
   * For the sample of an input that is so many times as large. The choice of an embedder rests on
   * measured speeds, so a rerun keeps that of the run before it.
   */
  Groupings forSample(List<String> texts, double scale) {
    var roughly = new Groupings(context.with(context.embedder().rough()), asker, by, count, true);
    return !isSaved(texts)
            && (roughly.isSaved(texts) || EmbedderChoice.isRough(context, texts, scale))
        ? roughly
        : this;
  }

  private boolean isSaved(List<String> texts) {
    return stage(texts).find(Grouping::read).isPresent();
  }

  Grouping of(List<String> texts) {
    long seed = context.seed();
    SavedStage stage = stage(texts);
    Optional<Grouping> saved = stage.find(Grouping::read);
    if (saved.isPresent()) {
      return saved.get();
    }
    Map<Integer, String> aspects =
        by.isBlank()
            ? Map.of()
            : new Aspects(context, asker, by).of(texts, count, new Random(seed));
    var finder = new GroupFinder(new Random(seed), context.cancellation());
    Grouping grouping =
        aspects.isEmpty() ? byMeaning(texts, finder) : byAspect(texts, aspects, finder);
    // Groups that ignore BY are not kept, so that the next run tries again, or warns again.
    if (by.isBlank() || !aspects.isEmpty()) {
      stage.save(grouping::write);
    }
    return grouping;
  }

  private Grouping byMeaning(List<String> texts, GroupFinder finder) {
    float[][] embeddings = WholeTexts.embed(context, texts);
    Boundaries boundaries = finder.find(embeddings, count);
    int[] groups = boundaries.groupsOf(embeddings, context.cancellation());
    return Grouping.of(boundaries, groups, embeddings, texts);
  }

  /** Groups the aspects, and learns from those texts where the others belong. */
  private Grouping byAspect(List<String> texts, Map<Integer, String> aspects, GroupFinder finder) {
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

  private SavedStage stage(List<String> texts) {
    String model = context.llm().profile().id();
    List<String> work =
        List.of(
            (rough ? "rough cluster " : "cluster ") + Grouping.VERSION,
            by,
            Integer.toString(count.orElse(0)));
    Fingerprint key = StageKey.of(context, work, Fingerprint.of(texts));
    Set<Fingerprint> questions =
        Set.of(Aspects.question(by).keyFor(model), new Question.NameGroup(by).keyFor(model));
    return new SavedStage(context.store(), key, questions, Grouping.VERSION);
  }
}
