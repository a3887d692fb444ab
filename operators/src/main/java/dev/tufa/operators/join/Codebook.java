package dev.tufa.operators.join;

import dev.tufa.operators.bulk.Page;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives the texts of a large side positions, for as long as the driver needs them. A text has one
 * position, whatever blocks it is in.
 */
final class Codebook {
  private final List<String> texts = new ArrayList<>();
  private final List<Integer> numbers = new ArrayList<>();
  private final Map<String, Integer> codes = new HashMap<>();
  private final Deque<Integer> free = new ArrayDeque<>();

  /** A view by position. Those that are free hold an empty text. */
  List<String> texts() {
    return Collections.unmodifiableList(texts);
  }

  int code(Page.Row row) {
    return codes.computeIfAbsent(BulkSide.text(row), text -> enter(text, row.number()));
  }

  /** The number of some row that has this text. */
  int number(int code) {
    return numbers.get(code);
  }

  /** Frees the positions but for those that stay in use. */
  void release(BitSet used) {
    for (int code = used.nextClearBit(0); code < texts.size(); code = used.nextClearBit(code + 1)) {
      if (!texts.get(code).isEmpty()) {
        codes.remove(texts.set(code, ""));
        free.add(code);
      }
    }
  }

  private int enter(String text, long number) {
    if (free.isEmpty()) {
      free.add(texts.size());
      texts.add("");
      numbers.add(0);
    }
    int code = free.remove();
    texts.set(code, text);
    numbers.set(code, Math.toIntExact(number));
    return code;
  }
}
