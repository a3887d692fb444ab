package dev.tufa.planner.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.tufa.operators.DistinctRows;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.VarCharVector;

/** Gathers a column of texts, each of which it keeps once, and gives each row its text's code. */
final class TextColumn {
  private final List<String> texts = new ArrayList<>();
  private final int[] codes;

  /** A hash table of codes, each plus one. A map would take more room than the texts. */
  private final int[] slots;

  private int rows;

  /** It takes exactly so many rows. Texts that are known to differ need not be looked up. */
  TextColumn(int size, boolean allDiffer) {
    this.codes = new int[size];
    this.slots = new int[allDiffer ? 0 : Math.multiplyExact(2, size)];
  }

  void add(ValueVector batch) {
    var vector = (VarCharVector) batch;
    for (int row = 0; row < vector.getValueCount(); row++) {
      codes[rows++] = vector.isNull(row) ? DistinctRows.NULL : code(vector.get(row));
    }
  }

  List<String> texts() {
    return List.copyOf(texts);
  }

  int[] codes() {
    if (rows < codes.length) {
      throw new IllegalStateException("The engine gave " + rows + " of " + codes.length + " texts");
    }
    return codes;
  }

  private int code(byte[] bytes) {
    var text = new String(bytes, UTF_8);
    if (slots.length > 0) {
      int slot =
          Math.floorMod(Hashing.farmHashFingerprint64().hashBytes(bytes).asLong(), slots.length);
      for (; slots[slot] != 0; slot = (slot + 1) % slots.length) {
        if (texts.get(slots[slot] - 1).equals(text)) {
          return slots[slot] - 1;
        }
      }
      slots[slot] = texts.size() + 1;
    }
    texts.add(text);
    return texts.size() - 1;
  }
}
