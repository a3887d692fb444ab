package dev.tufa.planner.engine;

import dev.tufa.core.Cancellation;
import dev.tufa.core.image.ImageLoan;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A table whose rows lie outside the engine. Each statement copies in what it needs, once, so that
 * all its stages see the same rows.
 */
public interface ForeignTable extends Table {
  /**
   * Hands over at least the demanded rows, each with the demanded columns in their order. A value
   * is a Boolean, a Number, a byte[], or a text in ISO form; that of a list or a struct is JSON.
   */
  void read(Demand demand, Cancellation cancellation, Consumer<List<@Nullable Object>> rows);

  /** The table as one statement reads it. Any images in it are lent for as long as that lasts. */
  default ForeignTable through(ImageLoan loan) {
    return this;
  }
}
