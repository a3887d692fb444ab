package dev.tufa.operators.cluster;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.image.Tickets;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.bulk.BulkAnswers;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.passage.WholeTexts;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds and names the groups of one statement's {@code CLUSTER} calls. */
public final class Clusters {
  /** The groups of an input that stays with the workers are found among so many of its texts. */
  public static final int BULK_SAMPLE = 20_000;

  private record Call(String by, OptionalInt groups) {}

  /** What a call has settled for the rest of the statement. */
  private record Named(
      Embedder embedder, Boundaries boundaries, List<String> names, Map<String, Integer> groups) {}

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
    Named named =
        calls.computeIfAbsent(new Call(by, groups), call -> first(groupings(call), texts));
    place(texts.stream().filter(text -> !named.groups().containsKey(text)).toList(), named);
    return IntStream.range(0, input.size())
        .mapToObj(row -> answer(input.text(0, row), named))
        .toList();
  }

  /** The same for a large input, whose texts tasks put into the groups of a sample. */
  public BulkAnswers cluster(String by, OptionalInt groups, BulkRows input) {
    if (input.holdsImages()) {
      throw Tickets.refusal("CLUSTER");
    }
    var call = new Call(by, groups);
    Map<String, Long> sample =
        calls.containsKey(call) ? Map.of() : Placement.sample(input, context.seed());
    List<String> texts = List.copyOf(sample.keySet());
    Named named =
        calls.computeIfAbsent(
            call,
            unused ->
                first(
                    groupings(call).forSample(texts, (double) input.size() / texts.size()), texts));
    Map<Long, Integer> settled = new HashMap<>();
    sample.forEach((text, number) -> settled.put(number, requireNonNull(named.groups().get(text))));
    context.meter().sawTexts(input.size() - settled.size());
    return new BulkAnswers(
        input
            .pages()
            .map(
                context.with(named.embedder()),
                "Placing texts in groups",
                new Placement(named.boundaries(), named.names(), settled)),
        Map.of());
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

  private Groupings groupings(Call call) {
    return new Groupings(context, asker, call.by(), call.groups(), false);
  }

  private Named first(Groupings call, List<String> texts) {
    context.meter().sawTexts(texts.size());
    Grouping grouping = call.of(texts);
    int found = grouping.groups().size();
    if (found < call.count().orElse(0)) {
      context
          .meter()
          .warn(
              "CLUSTER found %s, not %s, because too few of the texts differ."
                  .formatted(Figures.count(found, "group"), call.count().getAsInt()));
    }
    List<String> names = new Namer(context, asker).names(call.by(), grouping.groups(), texts);
    Map<String, Integer> groups = new HashMap<>();
    for (int text = 0; text < texts.size(); text++) {
      groups.put(texts.get(text), grouping.groupOf(text));
    }
    context.meter().promise(new Unproved());
    return new Named(call.context().embedder(), grouping.boundaries(), names, groups);
  }

  private void place(List<String> texts, Named named) {
    context.meter().sawTexts(texts.size());
    int[] groups =
        named
            .boundaries()
            .groupsOf(
                WholeTexts.embed(context.with(named.embedder()), texts), context.cancellation());
    for (int text = 0; text < groups.length; text++) {
      named.groups().put(texts.get(text), groups[text]);
    }
  }
}
