package dev.tufa.operators.cluster;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Each text's group, and what is needed to name the groups and to place other texts. */
final class Grouping {
  /** Of the bytes, and of the way that groups are found. */
  static final int VERSION = 1;

  static final int TYPICAL_TEXTS = 12;

  /** One group's typical texts by position, the most typical first, and its keywords. */
  record Group(List<Integer> typical, List<String> keywords) {}

  private final Boundaries boundaries;
  private final int[] groupsByText;
  private final List<Group> groups;

  private Grouping(Boundaries boundaries, int[] groupsByText, List<Group> groups) {
    this.boundaries = boundaries;
    this.groupsByText = groupsByText;
    this.groups = groups;
  }

  /**
   * Drops the groups that have no text, and numbers the rest from the largest down.
   *
   * @param wording for each text, the words that keywords are taken from, which may be none
   */
  static Grouping of(Boundaries found, int[] assigned, float[][] embeddings, List<String> wording) {
    Map<Integer, List<Integer>> members =
        IntStream.range(0, assigned.length)
            .boxed()
            .collect(Collectors.groupingBy(i -> assigned[i], TreeMap::new, Collectors.toList()));
    List<List<Integer>> bySize =
        members.values().stream().sorted(Comparator.comparingInt(some -> -some.size())).toList();
    Boundaries boundaries =
        found.keeping(bySize.stream().mapToInt(some -> assigned[some.get(0)]).toArray());
    var keywords = new Keywords(wording);
    int[] groupsByText = new int[assigned.length];
    List<Group> groups = new ArrayList<>();
    for (List<Integer> some : bySize) {
      int group = groups.size();
      some.forEach(text -> groupsByText[text] = group);
      groups.add(
          new Group(
              typical(some, text -> boundaries.score(group, embeddings[text])),
              keywords.of(some.stream().map(wording::get).toList())));
    }
    return new Grouping(boundaries, groupsByText, groups);
  }

  /** Spread over the better half: the very best are much alike, and would get too narrow a name. */
  private static List<Integer> typical(List<Integer> members, IntToDoubleFunction score) {
    double[] scores = members.stream().mapToDouble(score::applyAsDouble).toArray();
    List<Integer> ranked =
        IntStream.range(0, members.size())
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -scores[i]))
            .toList();
    return Lists.partition(ranked, Math.max(1, ranked.size() / 2 / TYPICAL_TEXTS)).stream()
        .limit(TYPICAL_TEXTS)
        .map(run -> members.get(run.get(0)))
        .toList();
  }

  Boundaries boundaries() {
    return boundaries;
  }

  List<Group> groups() {
    return groups;
  }

  int groupOf(int text) {
    return groupsByText[text];
  }

  void write(DataOutput out) throws IOException {
    boundaries.write(out);
    writeInts(groupsByText, out);
    for (Group group : groups) {
      writeInts(Ints.toArray(group.typical()), out);
      out.writeUTF(String.join(" ", group.keywords()));
    }
  }

  static Grouping read(DataInput in) throws IOException {
    Boundaries boundaries = Boundaries.read(in);
    int[] groupsByText = readInts(in);
    List<Group> groups = new ArrayList<>();
    while (groups.size() < boundaries.size()) {
      List<Integer> typical = Ints.asList(readInts(in));
      groups.add(new Group(typical, Splitter.on(' ').omitEmptyStrings().splitToList(in.readUTF())));
    }
    return new Grouping(boundaries, groupsByText, groups);
  }

  private static void writeInts(int[] values, DataOutput out) throws IOException {
    out.writeInt(values.length);
    for (int value : values) {
      out.writeInt(value);
    }
  }

  private static int[] readInts(DataInput in) throws IOException {
    int[] values = new int[in.readInt()];
    for (int i = 0; i < values.length; i++) {
      values[i] = in.readInt();
    }
    return values;
  }
}
