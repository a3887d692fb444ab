package dev.tufa.planner.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.ImmutableIntArray;
import com.google.common.primitives.ImmutableLongArray;
import dev.tufa.operators.DistinctRows;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** Gathers batches of text columns, a count and a row number into {@link DistinctRows}. */
final class DistinctRowsCollector {
  private final List<TextColumn> columns;
  private final ImmutableLongArray.Builder weights = ImmutableLongArray.builder();
  private final ImmutableLongArray.Builder rowNumbers = ImmutableLongArray.builder();

  DistinctRowsCollector(int width) {
    this.columns = Stream.generate(TextColumn::new).limit(width).toList();
  }

  void add(VectorSchemaRoot batch) {
    var counts = (BigIntVector) batch.getVector(columns.size());
    var numbers = (BigIntVector) batch.getVector(columns.size() + 1);
    for (int row = 0; row < batch.getRowCount(); row++) {
      for (int i = 0; i < columns.size(); i++) {
        columns.get(i).add(((VarCharVector) batch.getVector(i)).get(row));
      }
      weights.add(counts.get(row));
      rowNumbers.add(numbers.get(row));
    }
  }

  ImmutableLongArray rowNumbers() {
    return rowNumbers.build();
  }

  DistinctRows build() {
    return new DistinctRows(
        columns.stream().map(column -> List.copyOf(column.codeOfText.keySet())).toList(),
        columns.stream().map(column -> column.codes.build().toArray()).toArray(int[][]::new),
        weights.build().toArray());
  }

  private static final class TextColumn {
    private final Map<String, Integer> codeOfText = new LinkedHashMap<>();
    private final ImmutableIntArray.Builder codes = ImmutableIntArray.builder();

    void add(byte @Nullable [] text) {
      codes.add(
          text == null
              ? DistinctRows.NULL
              : codeOfText.computeIfAbsent(new String(text, UTF_8), unused -> codeOfText.size()));
    }
  }
}
