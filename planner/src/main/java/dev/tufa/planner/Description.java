package dev.tufa.planner;

import dev.tufa.planner.engine.Column;
import java.util.List;

/** What a statement takes and gives. It has no columns unless it is a query. */
public record Description(int parameterCount, List<Column> columns) {}
