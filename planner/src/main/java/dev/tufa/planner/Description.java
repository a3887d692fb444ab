package dev.tufa.planner;

import dev.tufa.planner.engine.Column;
import java.util.List;

/** What a statement takes and gives. SET has no columns. */
public record Description(int parameterCount, List<Column> columns) {}
