package dev.tufa.operators.bulk;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Lists;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Workers in this thread, which like real ones get only copies of tasks and give only copies back.
 */
public final class LocalBulk<T extends Serializable> implements Bulk<T> {
  private final List<T> parts;
  private boolean closed;

  public LocalBulk(List<T> parts) {
    this.parts = parts;
  }

  /** The rows, numbered from 0, in pages of so many. */
  public static BulkRows of(DistinctRows input, int pageSize) {
    List<Page.Row> rows = new ArrayList<>();
    for (int row = 0; row < input.size(); row++) {
      List<String> texts = new ArrayList<>();
      for (int column = 0; column < input.columns(); column++) {
        texts.add(input.text(column, row));
      }
      rows.add(new Page.Row(row, input.weight(row), texts));
    }
    List<Page> pages =
        Lists.partition(rows, pageSize).stream()
            .map(some -> new Page(input.columns(), some))
            .toList();
    return new BulkRows(new LocalBulk<>(pages), input.columns(), input.size());
  }

  /** Each answer as the engine would get it, by its row's number. */
  public static SortedMap<Long, String> values(Bulk<AnswerPage> answers) {
    SortedMap<Long, String> values = new TreeMap<>();
    for (AnswerPage page : ((LocalBulk<AnswerPage>) answers).parts()) {
      for (int row = 0; row < page.size(); row++) {
        values.put(page.number(row), page.value(row));
      }
    }
    return values;
  }

  public List<T> parts() {
    checkState(!closed, "The parts have been freed");
    return parts;
  }

  @Override
  public <R extends Serializable> Bulk<R> map(Task<T, R> task) {
    return mapOnDriver(copy(task)::apply);
  }

  @Override
  public <R extends Serializable> Bulk<R> map(
      StatementContext context, String step, EmbeddingTask<T, R> task) {
    EmbeddingTask<T, R> sent = copy(task);
    return mapOnDriver(part -> sent.apply(part, context.embedder()));
  }

  @Override
  public <R extends Serializable> R fold(Task<T, R> task, Merge<R> merge) {
    return copy(
        Lists.reverse(parts()).stream()
            .map(copy(task)::apply)
            .reduce(copy(merge)::apply)
            .orElseThrow());
  }

  @Override
  public <R extends Serializable> Bulk<R> mapOnDriver(Function<T, R> work) {
    return new LocalBulk<>(parts().stream().map(work).map(LocalBulk::copy).toList());
  }

  @Override
  public void close() {
    closed = true;
  }

  @SuppressWarnings("unchecked") // What is read is what was written.
  private static <V extends Serializable> V copy(V value) {
    var bytes = new ByteArrayOutputStream();
    try {
      try (var out = new ObjectOutputStream(bytes)) {
        out.writeObject(value);
      }
      return (V) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }
}
