package dev.tufa.operators.join;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.primitives.ImmutableIntArray;
import dev.tufa.core.Fingerprint;
import dev.tufa.operators.audit.Lottery;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The left rows of a space. */
record HeldCovered(Space space, Verdicts verdicts) implements Covered {
  @Override
  public int size() {
    return space.left.size();
  }

  @Override
  public long weight() {
    return Arrays.stream(space.left.rows()).mapToLong(space.left::weight).sum();
  }

  @Override
  public Map<Integer, Long> matched() {
    Side left = space.left;
    ListMultimap<Integer, Integer> matchesByText = ArrayListMultimap.create();
    for (long pair : verdicts.matches()) {
      matchesByText.put(space.leftCode(pair), space.rightCode(pair));
    }
    Map<Integer, Long> matched = new HashMap<>();
    // A text's match may lie in another block than this row's.
    Map<Integer, Set<Integer>> textsByBlock = new HashMap<>();
    for (int row : left.rows()) {
      Set<Integer> allowed =
          textsByBlock.computeIfAbsent(
              left.block(row),
              block ->
                  Arrays.stream(left.partners(row))
                      .mapToObj(space.right::code)
                      .collect(Collectors.toSet()));
      if (matchesByText.get(left.code(row)).stream().anyMatch(allowed::contains)) {
        matched.put(row, left.weight(row));
      }
    }
    return matched;
  }

  @Override
  public List<Member> draw(BitSet except, int count, Fingerprint ticket) {
    Side left = space.left;
    int[] others = Arrays.stream(left.rows()).filter(row -> !except.get(row)).toArray();
    return Arrays.stream(Lottery.draw(others, left::weight, count, ticket))
        .mapToObj(row -> new Member(row, left.weight(row), left.partners(row).length))
        .toList();
  }

  @Override
  public void forEachPiece(List<Member> members, Consumer<Piece> action) {
    action.accept(sample(members));
  }

  @Override
  public Piece sample(List<Member> members) {
    int[] rows = members.stream().mapToInt(Member::number).toArray();
    return new Piece(space, ImmutableIntArray.copyOf(rows), row -> row);
  }
}
