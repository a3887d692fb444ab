package dev.tufa.spark.session;

import java.io.EOFException;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile.Reader;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.TaskCompletionListener;
import scala.Function1;
import scala.Tuple2;
import scala.collection.Iterator;

/** The small functions that executors run around a step. They may use no other class of Tufa's. */
final class PartFunctions {
  static final MessageType ANSWER =
      MessageTypeParser.parseMessageType(
          "message answer { optional int64 c0; optional binary c1 (STRING); }");

  private PartFunctions() {}

  record Count() implements Function1<Iterator<byte[]>, Integer>, Serializable {
    @Override
    public Integer apply(Iterator<byte[]> parts) {
      return parts.size();
    }
  }

  static Function<Row, Object[]> cells() {
    return row -> {
      Object[] cells = new Object[row.size()];
      Arrays.setAll(cells, row::get);
      return cells;
    };
  }

  /** By the partition, so that a task which runs again sends its result to the same place. */
  static PairFunction<byte[], Integer, byte[]> keyed() {
    return result -> new Tuple2<>(TaskContext.getPartitionId(), result);
  }

  /** The parts after the first so many, until they have so many bytes. */
  static FlatMapFunction<java.util.Iterator<byte[]>, byte[]> slice(int skipped, long enough) {
    return parts -> {
      List<byte[]> slice = new ArrayList<>();
      for (long seen = 0, bytes = 0; bytes < enough && parts.hasNext(); seen++) {
        byte[] part = parts.next();
        if (seen >= skipped) {
          slice.add(part);
          bytes += part.length;
        }
      }
      return slice.iterator();
    };
  }

  /** A file that the driver wrote, and how many parts it has. */
  record PartFile(URI location, int parts) implements Serializable {}

  static FlatMapFunction<PartFile, byte[]> content(SerializableConfiguration settings) {
    return file -> {
      Reader reader;
      try {
        reader = new Reader(settings.value(), Reader.file(new Path(file.location())));
      } catch (IOException e) {
        throw new LostPart(file, e);
      }
      TaskCompletionListener closing = task -> IOUtils.closeStream(reader);
      TaskContext.get().addTaskCompletionListener(closing);
      return IntStream.range(0, file.parts()).mapToObj(part -> next(reader, file)).iterator();
    };
  }

  private static byte[] next(Reader reader, PartFile file) {
    var part = new BytesWritable();
    try {
      if (!reader.next(NullWritable.get(), part)) {
        throw new EOFException();
      }
      return part.copyBytes();
    } catch (IOException e) {
      throw new LostPart(file, e);
    }
  }

  /** Says that a {@link PartFile} is gone or damaged. */
  static final class LostPart extends UncheckedIOException {
    private static final long serialVersionUID = 1L;

    LostPart(PartFile file, IOException cause) {
      super("The file " + file.location() + " cannot be read.", cause);
    }
  }

  static PairFunction<Object[], Void, Group> answer() {
    return cells -> {
      Group row = new SimpleGroup(ANSWER).append("c0", (long) (Long) cells[0]);
      return new Tuple2<>(null, cells[1] == null ? row : row.append("c1", (String) cells[1]));
    };
  }
}
