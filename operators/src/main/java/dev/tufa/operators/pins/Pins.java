package dev.tufa.operators.pins;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.stage.SavedStage;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/**
 * The answers, guessed or not, that a materialized view's last run gave, and those that this run
 * gives. They are kept by scope, such as a question, and by subject. No text is kept, but for
 * answers.
 */
public final class Pins {
  /** For a statement that neither finds nor keeps any. */
  public static final Pins NONE = new Pins(HashBasedTable.create());

  private static final int VERSION = 1;

  private final Table<Fingerprint, Fingerprint, Answer> earlier;
  private final Table<Fingerprint, Fingerprint, Answer> current = HashBasedTable.create();

  private Pins(Table<Fingerprint, Fingerprint, Answer> earlier) {
    this.earlier = earlier;
  }

  public static Pins empty() {
    return new Pins(HashBasedTable.create());
  }

  /** Empty if the bytes are damaged. */
  public static Optional<Pins> fromBytes(byte[] bytes) {
    return SavedStage.decode(
        bytes,
        VERSION,
        in -> {
          Pins pins = empty();
          for (int scopes = in.readInt(); scopes > 0; scopes--) {
            var scope = new Fingerprint(in.readLong(), in.readLong());
            for (int subjects = in.readInt(); subjects > 0; subjects--) {
              pins.earlier.put(scope, new Fingerprint(in.readLong(), in.readLong()), read(in));
            }
          }
          return pins;
        });
  }

  /** This run's answers alone, so that those of texts which are gone are dropped. */
  public byte[] toBytes() {
    return SavedStage.encode(
        VERSION,
        out -> {
          out.writeInt(current.rowKeySet().size());
          for (var scope : current.rowMap().entrySet()) {
            out.write(scope.getKey().toBytes());
            out.writeInt(scope.getValue().size());
            for (var subject : scope.getValue().entrySet()) {
              out.write(subject.getKey().toBytes());
              write(subject.getValue(), out);
            }
          }
        });
  }

  public boolean isFirstRun() {
    return earlier.isEmpty();
  }

  Map<Fingerprint, Answer> earlier(Fingerprint scope) {
    return earlier.row(scope);
  }

  /** A failure is not kept, so that the next run asks again. */
  void keep(Fingerprint scope, Fingerprint subject, Answer answer) {
    if (!(answer instanceof Answer.Failed)) {
      current.put(scope, subject, answer);
    }
  }

  private static void write(Answer answer, DataOutput out) throws IOException {
    if (answer instanceof Answer.Value value) {
      byte[] text = value.text().getBytes(UTF_8);
      out.writeInt(text.length);
      out.write(text);
    } else {
      out.writeInt(answer.equals(Answer.YES) ? -1 : answer.equals(Answer.NO) ? -2 : -3);
    }
  }

  private static Answer read(DataInput in) throws IOException {
    int length = in.readInt();
    if (length < 0) {
      return length == -3 ? Answer.NONE : Answer.of(length == -1);
    }
    byte[] text = new byte[length];
    in.readFully(text);
    return new Answer.Value(new String(text, UTF_8));
  }
}
