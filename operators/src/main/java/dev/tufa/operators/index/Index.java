package dev.tufa.operators.index;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Progress;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.passage.WholeTexts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.LockObtainFailedException;

/** One index: a Lucene document for each distinct text. Each change is one atomic commit. */
public final class Index {
  private static final String STATE = "state";
  private static final int SAMPLE = 64;
  private static final int TEXTS_AT_ONCE = 5_000;
  private static final int BUFFER_MEGABYTES = 64;

  /** Among a smaller part of the graph, a search loses its way, and comparing all is cheap. */
  private static final double LEAST_PART = 0.25;

  private final StatementContext context;
  private final Path folder;

  Index(StatementContext context, Path folder) {
    this.context = context;
    this.folder = folder;
  }

  public boolean exists() {
    return state().isPresent();
  }

  /** That of the table when the index last had all its texts; empty if there is no sound index. */
  public Optional<String> state() {
    if (!Files.isDirectory(folder)) {
      return Optional.empty();
    }
    try (Directory files = FSDirectory.open(folder)) {
      return Optional.ofNullable(SegmentInfos.readLatestCommit(files).getUserData().get(STATE));
    } catch (IOException unsound) {
      return Optional.empty();
    }
  }

  /**
   * Makes it hold just these texts, embedding the new ones. Says false if another is changing it.
   */
  public boolean update(List<String> texts, String state) {
    try {
      write(texts, Optional.of(state));
      return true;
    } catch (LockObtainFailedException busy) {
      return false;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public void drop() {
    try {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Whether it holds most of the texts, and they are a good part of it. */
  boolean suits(List<String> texts) {
    try (Directory files = FSDirectory.open(folder);
        var reader = DirectoryReader.open(files)) {
      int held = 0;
      for (int i = 0; i < SAMPLE && !texts.isEmpty(); i++) {
        held +=
            Math.min(
                1,
                reader.docFreq(
                    Entries.term(
                        Fingerprint.of(texts.get((int) ((long) i * texts.size() / SAMPLE))))));
      }
      return 2 * held > SAMPLE && texts.size() >= LEAST_PART * reader.numDocs();
    } catch (IOException unsound) {
      return false;
    }
  }

  /**
   * First adds the texts that it lacks. The caller can do without, so a fault only makes it empty.
   */
  Optional<Nearest> among(List<String> texts) {
    try {
      var search = new Nearest(folder, texts);
      if (search.isComplete()) {
        return Optional.of(search);
      }
      search.close();
      write(texts, Optional.empty());
      search = new Nearest(folder, texts);
      if (search.isComplete()) {
        return Optional.of(search);
      }
      search.close();
    } catch (IOException unusable) {
      context
          .meter()
          .warn(
              "A semantic index could not be used (%s), so all texts were compared."
                  .formatted(unusable.getMessage()));
    }
    return Optional.empty();
  }

  /** With a state, the texts are all of the column's, and any others are removed. */
  private void write(List<String> texts, Optional<String> state) throws IOException {
    var config =
        new IndexWriterConfig()
            .setOpenMode(
                exists() ? IndexWriterConfig.OpenMode.APPEND : IndexWriterConfig.OpenMode.CREATE)
            .setCodec(Entries.CODEC)
            .setRAMBufferSizeMB(BUFFER_MEGABYTES)
            .setMergeScheduler(new SerialMergeScheduler())
            .setCommitOnClose(false);
    try (Directory files = FSDirectory.open(folder);
        var writer = new IndexWriter(files, config)) {
      Set<Fingerprint> held = new HashSet<>();
      try (var reader = DirectoryReader.open(writer)) {
        Entries.forEach(reader, (text, document) -> held.add(text));
      }
      List<String> missing = new ArrayList<>(texts);
      missing.removeIf(text -> held.remove(Fingerprint.of(text)));
      add(missing, writer);
      if (state.isPresent()) {
        for (Fingerprint gone : held) {
          writer.deleteDocuments(Entries.term(gone));
        }
        writer.setLiveCommitData(Map.of(STATE, state.get()).entrySet());
      }
      writer.commit();
    }
  }

  private void add(List<String> texts, IndexWriter writer) throws IOException {
    long done = 0;
    for (List<String> some : Lists.partition(texts, TEXTS_AT_ONCE)) {
      float[][] vectors = WholeTexts.embed(context, some);
      for (int i = 0; i < vectors.length; i++) {
        context.cancellation().check();
        writer.addDocument(Entries.document(Fingerprint.of(some.get(i)), vectors[i]));
        context
            .progress()
            .update(new Progress.Step("Indexing texts", ++done, texts.size(), Progress.Unit.TEXTS));
      }
    }
  }

  private TufaException failure(IOException cause) {
    return new TufaException(
        ErrorCode.STORE,
        "Cannot write the semantic index in %s (%s). Check that the disk has room, or delete that folder and create the index again."
            .formatted(folder, cause.getMessage()),
        cause);
  }
}
