package dev.tufa.operators.count;

import dev.tufa.operators.DistinctRows;
import java.util.List;
import java.util.Map;

/**
 * Some rows of each group: all of them, or else a simple random sample that was drawn without
 * looking at any answer.
 *
 * @param rows the distinct rows of all the groups
 */
public record Samples(DistinctRows rows, List<Group> groups) {
  /** A group that has so many rows, and how often each distinct row was taken from it. */
  public record Group(long population, Map<Integer, Long> taken) {}
}
