package dev.tufa.spark.tasks;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.Streams;
import dev.tufa.core.model.Embedder;
import dev.tufa.operators.bulk.AnswerPage;
import dev.tufa.operators.bulk.Bulk;
import dev.tufa.operators.bulk.Page;
import dev.tufa.spark.cluster.Site;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a task does with one partition. It holds no more than a part or two at a time. */
interface Step<I, O> extends Serializable {
  Iterator<O> run(Iterator<I> input, Site site);

  /** Makes pages of rows that are some texts, a count and a number. */
  record Paging() implements Step<Object[], byte[]> {
    private static final int MOST_ROWS = 4_096;
    private static final int MOST_CHARACTERS = 2 << 20;

    @Override
    public Iterator<byte[]> run(Iterator<Object[]> input, Site site) {
      return new AbstractIterator<>() {
        @Override
        protected byte @Nullable [] computeNext() {
          return input.hasNext() ? Bytes.of(page(input)) : endOfData();
        }
      };
    }

    private static Page page(Iterator<Object[]> input) {
      List<Page.Row> rows = new ArrayList<>();
      long characters = 0;
      while (rows.size() < MOST_ROWS && characters < MOST_CHARACTERS && input.hasNext()) {
        Object[] cells = input.next();
        int columns = cells.length - 2;
        @Nullable String[] texts = Arrays.copyOf(cells, columns, String[].class);
        for (String text : texts) {
          characters += text == null ? 0 : text.length();
        }
        long number = ((Number) cells[columns + 1]).longValue();
        rows.add(new Page.Row(number, ((Number) cells[columns]).longValue(), Arrays.asList(texts)));
      }
      return new Page(rows.get(0).texts().size(), rows);
    }
  }

  record Mapping<T, R extends Serializable>(Bulk.Task<T, R> task) implements Step<byte[], byte[]> {
    @Override
    public Iterator<byte[]> run(Iterator<byte[]> input, Site site) {
      return Iterators.transform(input, part -> Bytes.of(task.apply(Bytes.<T>read(part))));
    }
  }

  record Embedding<T, R extends Serializable>(
      Bulk.EmbeddingTask<T, R> task, Embedders.Ticket ticket) implements Step<byte[], byte[]> {
    @Override
    public Iterator<byte[]> run(Iterator<byte[]> input, Site site) {
      Embedder embedder = Embedders.get(ticket, site);
      return new Mapping<T, R>(part -> task.apply(part, embedder)).run(input, site);
    }
  }

  /** Gives one result, or none for an empty partition. */
  record Folding<T, R extends Serializable>(Bulk.Task<T, R> task, Bulk.Merge<R> merge)
      implements Step<byte[], byte[]> {
    @Override
    public Iterator<byte[]> run(Iterator<byte[]> input, Site site) {
      return Streams.stream(input)
          .map(part -> task.apply(Bytes.<T>read(part)))
          .reduce(merge::apply)
          .map(Bytes::of)
          .stream()
          .iterator();
    }
  }

  /** Makes rows of a number and a text. */
  record Unpaging() implements Step<byte[], Object[]> {
    @Override
    public Iterator<Object[]> run(Iterator<byte[]> input, Site site) {
      return Iterators.concat(
          Iterators.transform(input, part -> rows(Bytes.read(part)).iterator()));
    }

    private static Stream<Object[]> rows(AnswerPage page) {
      return IntStream.range(0, page.size())
          .mapToObj(row -> new Object[] {page.number(row), page.value(row)});
    }
  }
}
