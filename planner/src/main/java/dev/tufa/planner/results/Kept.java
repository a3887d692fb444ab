package dev.tufa.planner.results;

import dev.tufa.planner.engine.Column;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A result that was read to its end.
 *
 * @param preview its first rows
 * @param rows how many it has in all
 * @param table the name for later queries, such as {@code results.result_1}; a table has all rows
 * @param warning why there is no table, and the cure
 */
public record Kept(
    List<Column> columns,
    List<List<@Nullable Object>> preview,
    long rows,
    Optional<String> table,
    Optional<String> warning) {}
