package dev.tufa.planner.stage;

import dev.tufa.operators.Input;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.JoinSide;
import dev.tufa.operators.bulk.BulkAnswers;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.planner.semantic.Plans;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** The two sides of a join as the engine has counted them: each text with its block's number. */
final class CountedSides implements JoinInput.Tables {
  private final Census left;
  private final Census right;
  private final JoinInput.Kept kept;

  /** By whether it is the left side, its texts with the labels that a rewrite gave them. */
  private final Map<Boolean, Census> labelled = new HashMap<>();

  CountedSides(Census left, Census right, JoinInput.Kept kept) {
    this.left = left;
    this.right = right;
    this.kept = kept;
  }

  /** If either side is too large for the driver, both go to the workers. */
  JoinInput input() {
    if (!left.isBulk() && !right.isBulk()) {
      return whole();
    }
    if (left.size() == 0 || right.size() == 0) {
      var none = new JoinSide((left.size() == 0 ? left : right).rows());
      return new JoinInput.InBlocks(none, none, kept);
    }
    long pairs = left.pairsWith(right);
    // A window of rows that share few blocks makes requests that share their texts.
    Function<Census, BulkRows> handOut =
        pairs == (long) left.size() * right.size() ? Census::bulk : Census::bulkByLastColumn;
    return new JoinInput.InBulk(
        handOut.apply(left), handOut.apply(right), pairs, left.mostHeld(), kept, this);
  }

  @Override
  public JoinInput.InBlocks whole() {
    // Nothing else asks for the whole of a large side.
    String holder = "A materialized view";
    return new JoinInput.InBlocks(
        new JoinSide(left.rowsFor(holder)), new JoinSide(right.rowsFor(holder)), kept);
  }

  @Override
  public List<Input> asForecast() {
    return Stream.of(left, right)
        .<Input>map(side -> side.isBulk() ? side.bulk() : side.rows())
        .toList();
  }

  @Override
  public BulkRows withLabels(boolean ofLeft, BulkAnswers labels) {
    Census census = (ofLeft ? left : right).withAnswers(labels.pages());
    labelled.put(ofLeft, census);
    return census.bulk();
  }

  /** Rows of a text and a key, with those that a side was given as labels. */
  RelNode withLabels(boolean ofLeft, RelNode keys) {
    Census census = labelled.get(ofLeft);
    return census == null
        ? keys
        : Plans.builder(keys.getCluster())
            .push(Plans.withoutLastColumn(keys))
            .push(census.columns())
            .union(true)
            .build();
  }
}
