package dev.tufa.operators.asking;

import com.google.common.primitives.ImmutableIntArray;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Question;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;

/**
 * Packs pairs into requests whose items share their candidates, which are then sent once.
 *
 * <p>The right texts are cut into strips that fit a request. Left texts that need the very same
 * part of a strip form a block. Strips follow the order in which the left texts first need the
 * right ones, so a join on a key as well keeps each key's texts together. What no block takes is
 * sent with candidates for each item. No pair is judged that was not asked for.
 */
final class Blocks {
  /** Pairs that have one left text: an item and its candidates. */
  private record Line(ImmutableIntArray pairs) {
    int first() {
      return pairs.get(0);
    }
  }

  private final Question question;
  private final Pairs.Side left;
  private final Pairs.Side right;
  private final Capacity capacity;
  private final List<Batch> batches = new ArrayList<>();

  Blocks(Question question, Pairs.Side left, Pairs.Side right, Capacity capacity) {
    this.question = question;
    this.left = left;
    this.right = right;
    this.capacity = capacity;
  }

  List<Batch> pack(int[] chosen) {
    ImmutableIntArray pairs = sortedBy(ImmutableIntArray.copyOf(chosen), left::code);
    int[] strips = strips(pairs);
    Map<ImmutableIntArray, List<Line>> linesByCandidates = new LinkedHashMap<>();
    ImmutableIntArray.Builder rest = ImmutableIntArray.builder();
    for (ImmutableIntArray ofLeft : groups(pairs, left::code)) {
      if (left.tokens(ofLeft.get(0)) > capacity.tokens() / 2) {
        // In blocks, a long text would be sent for each strip that it needs anything of.
        rest.addAll(ofLeft);
        continue;
      }
      for (ImmutableIntArray ofStrip : groups(ofLeft, pair -> strips[right.code(pair)])) {
        Line line = new Line(sortedBy(ofStrip, right::code));
        var candidates = ImmutableIntArray.copyOf(line.pairs().stream().map(right::code));
        linesByCandidates.computeIfAbsent(candidates, key -> new ArrayList<>()).add(line);
      }
    }
    for (List<Line> block : linesByCandidates.values()) {
      long saved = (block.size() - 1L) * candidateTokens(block.get(0));
      if (saved > capacity.overhead()) {
        addBlock(block);
      } else {
        block.forEach(line -> rest.addAll(line.pairs()));
      }
    }
    addSeparately(rest.build());
    return batches;
  }

  /** The strip of each right text. */
  private int[] strips(ImmutableIntArray pairs) {
    BitSet seen = new BitSet();
    List<Integer> firstUses = new ArrayList<>();
    pairs.forEach(
        pair -> {
          if (!seen.get(right.code(pair))) {
            seen.set(right.code(pair));
            firstUses.add(pair);
          }
        });
    int[] strips = new int[right.distinct()];
    List<List<Integer>> runs = cutCandidates(firstUses);
    for (int strip = 0; strip < runs.size(); strip++) {
      for (int pair : runs.get(strip)) {
        strips[right.code(pair)] = strip;
      }
    }
    return strips;
  }

  private void addBlock(List<Line> block) {
    List<String> shared = candidates(block.get(0));
    // A candidate that fills a request by itself must not be sent once for each item.
    int room = Math.max(capacity.tokens() - candidateTokens(block.get(0)), capacity.tokens() / 4);
    Capacity.cut(block, capacity.items(), room, line -> left.tokens(line.first()))
        .forEach(run -> add(run, line -> shared));
  }

  private void addSeparately(ImmutableIntArray pairs) {
    List<Line> lines = new ArrayList<>();
    for (ImmutableIntArray ofLeft : groups(pairs, left::code)) {
      cutCandidates(ofLeft.asList())
          .forEach(run -> lines.add(new Line(ImmutableIntArray.copyOf(run))));
    }
    ToIntFunction<Line> tokens = line -> left.tokens(line.first()) + candidateTokens(line);
    Capacity.cut(lines, capacity.items(), capacity.tokens(), tokens)
        .forEach(run -> add(run, this::candidates));
  }

  private void add(List<Line> lines, Function<Line, List<String>> candidates) {
    List<Llm.Item> items = new ArrayList<>();
    ImmutableIntArray.Builder pairs = ImmutableIntArray.builder();
    for (Line line : lines) {
      items.add(new Llm.Item(left.text(line.first()), candidates.apply(line)));
      pairs.addAll(line.pairs());
    }
    batches.add(new Batch(new Llm.Request(question, items), pairs.build().trimmed()));
  }

  /** Candidates may take half of a request, which leaves the other half to the items. */
  private List<List<Integer>> cutCandidates(List<Integer> pairs) {
    return Capacity.cut(pairs, capacity.candidates(), capacity.tokens() / 2, right::tokens);
  }

  private List<String> candidates(Line line) {
    return line.pairs().stream().mapToObj(right::text).toList();
  }

  private int candidateTokens(Line line) {
    return line.pairs().stream().map(right::tokens).sum();
  }

  private static List<ImmutableIntArray> groups(ImmutableIntArray pairs, IntUnaryOperator key) {
    ImmutableIntArray sorted = sortedBy(pairs, key);
    List<ImmutableIntArray> groups = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= sorted.length(); end++) {
      if (end == sorted.length()
          || key.applyAsInt(sorted.get(end)) != key.applyAsInt(sorted.get(start))) {
        groups.add(sorted.subArray(start, end));
        start = end;
      }
    }
    return groups;
  }

  private static ImmutableIntArray sortedBy(ImmutableIntArray pairs, IntUnaryOperator key) {
    return ImmutableIntArray.copyOf(
        pairs.stream()
            .mapToLong(pair -> (long) key.applyAsInt(pair) << Integer.SIZE | pair)
            .sorted()
            .mapToInt(packed -> (int) packed));
  }
}
