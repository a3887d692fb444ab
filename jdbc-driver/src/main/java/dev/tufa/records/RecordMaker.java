package dev.tufa.records;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Names;
import dev.tufa.core.TufaException;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills a record's components, by name, from a row's columns or a struct's fields. */
final class RecordMaker {
  private final RecordComponent[] components;
  private final int[] places;
  private final Constructor<?> constructor;
  private final String where;

  /** Failures say that they happened at {@code where}. */
  RecordMaker(Class<?> type, List<String> names, String where) {
    this.where = where;
    this.components = type.getRecordComponents();
    this.places = Stream.of(components).mapToInt(each -> place(each, names)).toArray();
    try {
      this.constructor =
          type.getDeclaredConstructor(
              Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException("Every record has a canonical constructor", e);
    }
    if (!constructor.trySetAccessible()) {
      throw new TufaException(
          ErrorCode.INVALID_QUERY,
          "The record %s cannot be made from outside its module. Open its package."
              .formatted(type.getName()));
    }
  }

  Object make(List<@Nullable Object> values) {
    @Nullable Object[] arguments = new Object[components.length];
    for (int i = 0; i < components.length; i++) {
      arguments[i] =
          JavaValues.of(
              components[i].getGenericType(),
              values.get(places[i]),
              where + "." + components[i].getName());
    }
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      throw new TufaException(
          ErrorCode.DATA,
          "The constructor of %s refused a row (%s). Leave such rows out in the query."
              .formatted(where, Throwables.getRootCause(e)),
          e);
    }
  }

  private static int place(RecordComponent component, List<String> names) {
    String wanted = plain(component.getName());
    int[] fitting =
        IntStream.range(0, names.size()).filter(i -> plain(names.get(i)).equals(wanted)).toArray();
    if (fitting.length != 1) {
      throw new TufaException(
          ErrorCode.INVALID_QUERY,
          "The component %s of %s needs exactly one column or field of its name, and the result has %s. Name one with AS."
              .formatted(
                  component.getName(),
                  component.getDeclaringRecord().getSimpleName(),
                  Names.list(names)));
    }
    return fitting[0];
  }

  /** So that order_id fits orderId. */
  private static String plain(String name) {
    return CharMatcher.anyOf("_ ").removeFrom(name).toLowerCase(Locale.ROOT);
  }
}
