package dev.tufa.planner.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result, read once from first row to last. Failures are {@link TufaException}s. */
public interface Rows extends AutoCloseable {
  List<Column> columns();

  boolean next();

  /**
   * A value of the current row, counting columns from 0. It is a Boolean, Byte, Short, Integer,
   * Long, Float, Double, BigDecimal, String, byte[], LocalDate, LocalTime, LocalDateTime or
   * OffsetDateTime; a List for an array; or a Map for a struct or a map.
   */
  @Nullable Object get(int column);

  @Override
  void close();
}
