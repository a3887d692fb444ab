package dev.tufa.planner.sql;

import java.util.List;

/** A written query, and the values that it gives. Its columns have no names to rely on. */
public record Query<V>(String sql, List<V> values) {}
