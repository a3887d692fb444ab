package dev.tufa.planner.catalog.join;

import dev.tufa.planner.engine.Table;

/**
 * A column whose values refer to the key of another table.
 *
 * @param condition SQL for ON, which cleans both keys as far as that finds more partners
 * @param share of the left rows whose column is not NULL, those that find a partner
 * @param rightIsUnique whether no left row can find more than one
 * @param sampled whether those two were found on only a part of either table
 */
public record SuggestedJoin(
    Table left,
    String leftColumn,
    Table right,
    String rightColumn,
    String condition,
    double share,
    boolean rightIsUnique,
    boolean sampled) {}
