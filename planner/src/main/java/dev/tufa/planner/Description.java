package dev.tufa.planner;

import dev.tufa.planner.engine.Column;
import java.util.List;

/**
 * What a statement takes and gives. SET has no columns.
 *
 * @param parameterTypes the engine's name for the type that each place suggests, or ANY
 */
public record Description(List<String> parameterTypes, List<Column> columns) {
  public int parameterCount() {
    return parameterTypes.size();
  }
}
