package dev.tufa.operators.pins;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import com.google.common.primitives.Ints;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.JoinSide;
import dev.tufa.operators.Pairing;
import dev.tufa.operators.StatementContext;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Joins only what is new. A left row's pin names the set of right rows that it has met, and then
 * the texts that it matched. So it has only the right rows outside that set yet to meet.
 */
public final class PinnedJoin {
  private static final Splitter FIELDS = Splitter.on(' ');

  private final Pins pins;
  private final StatementContext context;
  private final Question.Match question;

  /** Runs the join of some of the rows, with a share of the risk. */
  public interface Operator {
    List<Pairing> join(JoinInput input, double share);
  }

  public PinnedJoin(Pins pins, StatementContext context, Question.Match question) {
    this.pins = pins;
    this.context = context;
    this.question = question;
  }

  public List<Pairing> join(JoinInput input, double share, Operator operator) {
    if (pins.equals(Pins.NONE)) {
      return operator.join(input, share);
    }
    if (input instanceof JoinInput.InBulk bulk) {
      // The pins of every row are on the driver anyway.
      return inBlocks(bulk.engine().whole(), share, operator);
    }
    return input instanceof JoinInput.InBlocks sides
        ? inBlocks(sides, share, operator)
        : listed((JoinInput.Listed) input, share, operator);
  }

  private List<Pairing> listed(JoinInput.Listed input, double share, Operator operator) {
    DistinctRows pairs = input.pairs();
    List<Answer> answers =
        new PinnedRows(pins, context)
            .judge(
                question,
                2,
                pairs,
                fresh -> {
                  Map<List<String>, Answer> found = new HashMap<>();
                  operator
                      .join(new JoinInput.Listed(fresh, input.kept()), share)
                      .forEach(
                          pair -> found.put(List.of(pair.left(), pair.right()), pair.answer()));
                  return IntStream.range(0, fresh.size())
                      .mapToObj(
                          row ->
                              found.getOrDefault(
                                  List.of(text(fresh, 0, row), text(fresh, 1, row)), Answer.NO))
                      .toList();
                });
    return IntStream.range(0, pairs.size())
        .filter(row -> !answers.get(row).equals(Answer.NO))
        .mapToObj(row -> new Pairing(text(pairs, 0, row), text(pairs, 1, row), answers.get(row)))
        .toList();
  }

  private List<Pairing> inBlocks(JoinInput.InBlocks input, double share, Operator operator) {
    DistinctRows left = input.left().rows();
    DistinctRows right = input.right().rows();
    List<Fingerprint> lefts = subjects(left);
    List<Fingerprint> rights = subjects(right);
    Fingerprint scope = new PinnedRows(pins, context).ofPairs(question);
    Map<String, String> rightTexts =
        Maps.uniqueIndex(right.texts(0), text -> Fingerprint.of(text).toString());
    Set<Pairing> pairs = new LinkedHashSet<>();
    ListMultimap<String, Integer> bySetMet = MultimapBuilder.treeKeys().arrayListValues().build();
    for (int row = 0; row < left.size(); row++) {
      List<String> pin =
          pins.earlier(scope).get(lefts.get(row)) instanceof Answer.Value value
              ? FIELDS.splitToList(value.text())
              : List.of("");
      bySetMet.put(pin.get(0), row);
      for (String match : Iterables.filter(Iterables.skip(pin, 1), rightTexts::containsKey)) {
        pairs.add(
            new Pairing(text(left, 0, row), requireNonNull(rightTexts.get(match)), Answer.YES));
      }
    }
    bySetMet
        .asMap()
        .forEach(
            (set, rows) -> {
              Map<Fingerprint, Answer> met = pins.earlier(Fingerprint.of(set));
              int[] unmet =
                  IntStream.range(0, right.size())
                      .filter(row -> !met.containsKey(rights.get(row)))
                      .toArray();
              if (unmet.length < right.size()) {
                context.meter().promise(PinnedRows.KEPT);
              }
              if (unmet.length > 0) {
                var part =
                    new JoinInput.InBlocks(
                        new JoinSide(left.only(Ints.toArray(rows))),
                        new JoinSide(right.only(unmet)),
                        input.kept());
                pairs.addAll(operator.join(part, share / bySetMet.keySet().size()));
              }
            });
    keep(scope, left, lefts, rights, pairs);
    return List.copyOf(pairs);
  }

  private void keep(
      Fingerprint scope,
      DistinctRows left,
      List<Fingerprint> lefts,
      List<Fingerprint> rights,
      Set<Pairing> pairs) {
    String set = Fingerprint.of(Lists.transform(rights, Fingerprint::toString)).toString();
    Fingerprint setScope = Fingerprint.of(set);
    rights.forEach(row -> pins.keep(setScope, row, Answer.YES));
    ListMultimap<String, Pairing> byLeft = Multimaps.index(pairs, Pairing::left);
    for (int row = 0; row < left.size(); row++) {
      List<Pairing> own = byLeft.get(text(left, 0, row));
      if (own.stream().allMatch(pair -> pair.answer().equals(Answer.YES))) {
        String matches =
            own.stream().map(pair -> " " + Fingerprint.of(pair.right())).collect(joining());
        pins.keep(scope, lefts.get(row), new Answer.Value(set + matches));
      }
    }
  }

  private static List<Fingerprint> subjects(DistinctRows side) {
    return PinnedRows.subjects(side, 2).stream().map(Optional::orElseThrow).toList();
  }

  private static String text(DistinctRows rows, int column, int row) {
    return requireNonNull(rows.text(column, row));
  }
}
