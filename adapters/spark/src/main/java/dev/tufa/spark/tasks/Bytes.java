package dev.tufa.spark.tasks;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.function.Consumer;

/** Values as they cross Spark, which then needs none of their classes. */
final class Bytes {
  private Bytes() {}

  static byte[] of(Serializable value) {
    return of(value, type -> {});
  }

  /** Also names each class that the value is made of. */
  static byte[] of(Serializable value, Consumer<Class<?>> classes) {
    var bytes = new ByteArrayOutputStream();
    try (var out =
        new ObjectOutputStream(bytes) {
          @Override
          protected void annotateClass(Class<?> type) {
            classes.accept(type);
          }
        }) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  // What is read is what was written.
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  static <V> V read(byte[] bytes) {
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return (V) in.readObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (ClassNotFoundException e) {
      throw new TypeNotPresentException(e.getMessage(), e);
    }
  }
}
