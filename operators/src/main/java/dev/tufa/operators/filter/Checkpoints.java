package dev.tufa.operators.filter;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.store.AnswerStore;
import dev.tufa.operators.audit.Audit;
import dev.tufa.operators.audit.Claim;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Keeps one cascade's frozen guesses and its evidence in the store, finished or not. */
final class Checkpoints {
  /** Of the bytes and of the audit's rules. It is part of the key too, so versions never mix. */
  static final int VERSION = 1;

  record Checkpoint(Audit audit, boolean finished) {}

  private final AnswerStore store;
  private final Fingerprint key;
  private final Set<Fingerprint> questions;

  Checkpoints(AnswerStore store, Fingerprint key, Set<Fingerprint> questions) {
    this.store = store;
    this.key = key;
    this.questions = questions;
  }

  void save(Audit audit, boolean finished) {
    var bytes = new ByteArrayOutputStream();
    try (var out = new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)))) {
      out.writeByte(VERSION);
      out.writeBoolean(finished);
      audit.write(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    store.saveStage(key, questions, bytes.toByteArray());
  }

  /** The last one saved. A damaged one is as good as none: its answers are still in the store. */
  Optional<Checkpoint> find(List<Claim> claims, long[] weights) {
    return store.findStage(key).flatMap(bytes -> read(bytes, claims, weights));
  }

  private static Optional<Checkpoint> read(byte[] bytes, List<Claim> claims, long[] weights) {
    try (var zipped = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
      // Reading to the end verifies the checksum.
      var in = new DataInputStream(new ByteArrayInputStream(zipped.readAllBytes()));
      if (in.readByte() != VERSION) {
        return Optional.empty();
      }
      boolean finished = in.readBoolean();
      return Optional.of(new Checkpoint(Audit.read(in, claims, weights), finished));
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
