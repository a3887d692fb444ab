package dev.tufa.operators.cluster;

import dev.tufa.core.Cancellation;
import dev.tufa.operators.learning.Centres;
import dev.tufa.operators.learning.Vectors;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;

/** Puts any embedding into the group whose linear score for it is highest. */
final class Boundaries implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Centres directions;
  private final float[] offsets;

  Boundaries(Centres directions, float[] offsets) {
    this.directions = directions;
    this.offsets = offsets;
  }

  int size() {
    return offsets.length;
  }

  int groupOf(float[] embedding) {
    float[] scores = directions.cosines(embedding);
    Vectors.add(offsets, 1, scores);
    return Centres.highest(scores, 1)[0];
  }

  int[] groupsOf(float[][] embeddings, Cancellation cancellation) {
    int[] groups = new int[embeddings.length];
    for (int i = 0; i < groups.length; i++) {
      cancellation.check();
      groups[i] = groupOf(embeddings[i]);
    }
    return groups;
  }

  /** Higher for an embedding that is more typical of the group. */
  float score(int group, float[] embedding) {
    return Vectors.dot(embedding, directions.get(group)) + offsets[group];
  }

  /** With only these groups, numbered anew in this order. */
  Boundaries keeping(int[] groups) {
    float[] kept = new float[groups.length];
    for (int i = 0; i < groups.length; i++) {
      kept[i] = offsets[groups[i]];
    }
    return new Boundaries(
        new Centres(Arrays.stream(groups).mapToObj(directions::get).toArray(float[][]::new)), kept);
  }

  void write(DataOutput out) throws IOException {
    out.writeInt(size());
    out.writeInt(directions.get(0).length);
    for (int group = 0; group < size(); group++) {
      out.writeFloat(offsets[group]);
      for (float value : directions.get(group)) {
        out.writeFloat(value);
      }
    }
  }

  static Boundaries read(DataInput in) throws IOException {
    float[] offsets = new float[in.readInt()];
    float[][] directions = new float[offsets.length][in.readInt()];
    for (int group = 0; group < offsets.length; group++) {
      offsets[group] = in.readFloat();
      for (int i = 0; i < directions[group].length; i++) {
        directions[group][i] = in.readFloat();
      }
    }
    return new Boundaries(new Centres(directions), offsets);
  }
}
