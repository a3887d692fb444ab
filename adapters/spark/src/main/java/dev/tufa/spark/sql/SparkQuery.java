package dev.tufa.spark.sql;

import java.util.List;

/**
 * A query for Spark, whose columns are named c0, c1 and so on.
 *
 * @param types DuckDB's names for their types
 */
public record SparkQuery(String sql, List<String> types) {}
