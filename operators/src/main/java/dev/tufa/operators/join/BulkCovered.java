package dev.tufa.operators.join;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Multiset;
import dev.tufa.core.Fingerprint;
import dev.tufa.operators.bulk.Page;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The left rows of a space that stays with the workers, who also make the draws. */
final class BulkCovered implements Covered {
  private final BulkSpace space;
  private final Map<Integer, Long> matched;
  private final Map<Integer, Page.Row> lastDrawn = new HashMap<>();

  /** The search fills in the map as it finds matches. */
  BulkCovered(BulkSpace space, Map<Integer, Long> matched) {
    this.space = space;
    this.matched = matched;
  }

  @Override
  public int size() {
    return space.left().size();
  }

  @Override
  public long weight() {
    return space.left().weight();
  }

  @Override
  public Map<Integer, Long> matched() {
    return matched;
  }

  @Override
  public List<Member> draw(BitSet except, int count, Fingerprint ticket) {
    List<Page.Row> rows = space.left().draw(except, Math.min(count, space.left().window()), ticket);
    Multiset<String> partners = space.right().sizes(BulkSide.blocks(rows));
    lastDrawn.clear();
    rows.forEach(row -> lastDrawn.put((int) row.number(), row));
    return rows.stream()
        .map(
            row ->
                new Member((int) row.number(), row.weight(), partners.count(BulkSide.block(row))))
        .toList();
  }

  @Override
  public void forEachPiece(List<Member> members, Consumer<Piece> action) {
    space.forEachPiece(rows(members), action);
  }

  @Override
  public Piece sample(List<Member> members) {
    return space.sample(rows(members));
  }

  private List<Page.Row> rows(List<Member> members) {
    return members.stream().map(member -> requireNonNull(lastDrawn.get(member.number()))).toList();
  }
}
