package dev.tufa.planner.engine;

import java.util.List;
import org.apache.calcite.rel.RelNode;

/** A classical plan to be written somewhere, under these columns' names. */
public record Output(Workspace workspace, RelNode plan, List<Column> columns) {}
