package dev.tufa.operators.stage;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.store.AnswerStore;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** One entry of the store that holds a stage's state: compressed, checksummed and versioned. */
public final class SavedStage {
  /** Writes a state. */
  public interface Encoder {
    void write(DataOutput out) throws IOException;
  }

  /** Reads what the encoder of the same version wrote. */
  public interface Decoder<T> {
    T read(DataInput in) throws IOException;
  }

  private final AnswerStore store;
  private final Fingerprint key;
  private final Set<Fingerprint> questions;
  private final int version;

  /**
   * Reads and writes nothing yet.
   *
   * @param questions the keys of the answer sheets that the state rests on
   * @param version of the bytes, from 0 to 127
   */
  public SavedStage(AnswerStore store, Fingerprint key, Set<Fingerprint> questions, int version) {
    this.store = store;
    this.key = key;
    this.questions = questions;
    this.version = version;
  }

  public void save(Encoder encoder) {
    store.saveStage(key, questions, encode(version, encoder));
  }

  public static byte[] encode(int version, Encoder encoder) {
    var bytes = new ByteArrayOutputStream();
    try (var out = new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)))) {
      out.writeByte(version);
      encoder.write(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** The last one saved. A damaged one is as good as none: its answers are still in the store. */
  public <T> Optional<T> find(Decoder<T> decoder) {
    return store.findStage(key).flatMap(bytes -> decode(bytes, version, decoder));
  }

  /** Saves a state that is a list of numbers, or the words of a set of bits. */
  public void saveNumbers(long[] numbers) {
    save(out -> writeNumbers(out, numbers));
  }

  public Optional<long[]> findNumbers() {
    return find(SavedStage::readNumbers);
  }

  public static void writeNumbers(DataOutput out, long[] numbers) throws IOException {
    out.writeInt(numbers.length);
    for (long number : numbers) {
      out.writeLong(number);
    }
  }

  public static long[] readNumbers(DataInput in) throws IOException {
    long[] numbers = new long[in.readInt()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = in.readLong();
    }
    return numbers;
  }

  /** Empty if the bytes are damaged, or of another version. */
  public static <T> Optional<T> decode(byte[] bytes, int version, Decoder<T> decoder) {
    try (var zipped = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
      // Reading to the end verifies the checksum.
      var in = new DataInputStream(new ByteArrayInputStream(zipped.readAllBytes()));
      return in.readByte() == version ? Optional.of(decoder.read(in)) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
