package dev.tufa.planner.stage;

import com.google.common.primitives.ImmutableLongArray;
import dev.tufa.operators.DistinctRows;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Gathers batches of text columns, a count and a row number into {@link DistinctRows}. */
final class DistinctRowsCollector {
  private final List<TextColumn> columns;
  private final long[] weights;
  private final long[] rowNumbers;
  private int rows;

  DistinctRowsCollector(int width, int size) {
    this.columns = Stream.generate(() -> new TextColumn(size, width == 1)).limit(width).toList();
    this.weights = new long[size];
    this.rowNumbers = new long[size];
  }

  void add(VectorSchemaRoot batch) {
    for (int i = 0; i < columns.size(); i++) {
      columns.get(i).add(batch.getVector(i));
    }
    var counts = (BigIntVector) batch.getVector(columns.size());
    var numbers = (BigIntVector) batch.getVector(columns.size() + 1);
    for (int row = 0; row < batch.getRowCount(); row++) {
      weights[rows] = counts.get(row);
      rowNumbers[rows++] = numbers.get(row);
    }
  }

  Census.Numbered build() {
    return new Census.Numbered(
        new DistinctRows(
            columns.stream().map(TextColumn::texts).toList(),
            columns.stream().map(TextColumn::codes).toArray(int[][]::new),
            weights),
        ImmutableLongArray.copyOf(rowNumbers));
  }
}
