package dev.tufa.operators.classify;

import dev.tufa.operators.learning.Features;
import dev.tufa.operators.learning.Vectors;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** For each feature, its weight for each class. A feature that no example has takes no memory. */
final class LabelWeights implements Serializable {
  private static final long serialVersionUID = 1L;

  private final int classes;
  private final float[] @Nullable [] rows;

  LabelWeights(int features, int classes) {
    this.classes = classes;
    this.rows = new float[features][];
  }

  /** For each class, near 1 where the text is surely of it, and near −1 where it surely is not. */
  float[] margins(Consumer<Features.Visitor> text) {
    float[] margins = new float[classes];
    // Most texts are not of a given class, so that is where a class with no examples stays.
    Arrays.fill(margins, -1);
    text.accept(
        (position, value) -> {
          float[] row = rows[position];
          if (row != null) {
            Vectors.add(row, value, margins);
          }
        });
    return margins;
  }

  /** One feature's weights, which the caller may change. */
  float[] row(int position) {
    float[] row = rows[position];
    if (row == null) {
      row = new float[classes];
      rows[position] = row;
    }
    return row;
  }

  void write(DataOutput out) throws IOException {
    out.writeInt(rows.length);
    out.writeInt(classes);
    for (float[] row : rows) {
      Vectors.write(out, row == null ? new float[0] : row);
    }
  }

  static LabelWeights read(DataInput in) throws IOException {
    var weights = new LabelWeights(in.readInt(), in.readInt());
    for (int position = 0; position < weights.rows.length; position++) {
      float[] row = Vectors.read(in);
      if (row.length > 0) {
        weights.rows[position] = row;
      }
    }
    return weights;
  }
}
