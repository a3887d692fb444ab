package dev.tufa.operators.routing;

import com.google.common.hash.Hashing;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteSource;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.ImmutableLongArray;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.store.AnswerStore;
import dev.tufa.operators.audit.Audit;
import dev.tufa.operators.stage.SavedStage;
import java.io.DataInput;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Keeps a bulk cascade in the store: its router, which stands for the frozen guesses, the numbers
 * of its fetched rows, and their audit.
 */
final class BulkCheckpoints {
  /** Of the bytes, and of how a router makes features. */
  private static final int VERSION = 1;

  /** The audit's bytes can be read only once the rows have been fetched and guessed again. */
  record Saved(
      boolean finished,
      boolean rough,
      Router router,
      Leaning leaning,
      ImmutableLongArray numbers,
      ByteSource audit) {}

  private final AnswerStore store;
  private final Set<Fingerprint> questions;
  private final Topic topic;
  private final SavedStage stage;
  private final IdentityHashMap<Router, Fingerprint> routers = new IdentityHashMap<>();

  BulkCheckpoints(AnswerStore store, Fingerprint key, Set<Fingerprint> questions, Topic topic) {
    this.store = store;
    this.questions = questions;
    this.topic = topic;
    this.stage = new SavedStage(store, key, questions, VERSION);
  }

  void save(Audit audit, Fetched fetched, boolean rough, boolean finished) {
    var way = (Routing.Way) audit.ledger().rest().orElseThrow();
    Fingerprint router = routers.computeIfAbsent(way.router(), this::save);
    stage.save(
        out -> {
          out.writeLong(router.high());
          out.writeLong(router.low());
          out.writeBoolean(finished);
          out.writeBoolean(rough);
          out.writeDouble(way.leaning().threshold());
          SavedStage.writeNumbers(
              out, fetched.numbers(IntStream.range(0, audit.ledger().size())).toArray());
          ByteArrayDataOutput bytes = ByteStreams.newDataOutput();
          audit.write(bytes);
          out.writeInt(bytes.toByteArray().length);
          out.write(bytes.toByteArray());
        });
  }

  /** The last one saved, unless it or its router is damaged. */
  Optional<Saved> find() {
    return stage.find(this::read);
  }

  private Saved read(DataInput in) throws IOException {
    var name = new Fingerprint(in.readLong(), in.readLong());
    Router router =
        new SavedStage(store, name, questions, VERSION)
            .find(topic::read)
            .orElseThrow(() -> new IOException("The router is gone"));
    routers.put(router, name);
    return new Saved(
        in.readBoolean(),
        in.readBoolean(),
        router,
        new Leaning(in.readDouble()),
        ImmutableLongArray.copyOf(SavedStage.readNumbers(in)),
        readBytes(in));
  }

  private static ByteSource readBytes(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return ByteSource.wrap(bytes);
  }

  /** A router is large, so it is saved once, under its content. */
  private Fingerprint save(Router router) {
    byte[] bytes = SavedStage.encode(VERSION, router::write);
    Fingerprint name = Fingerprint.fromBytes(Hashing.sha256().hashBytes(bytes).asBytes());
    store.saveStage(name, questions, bytes);
    return name;
  }
}
