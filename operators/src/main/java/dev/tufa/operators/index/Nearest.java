package dev.tufa.operators.index;

import dev.tufa.core.Fingerprint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.IOUtils;

/** Searches an index for about the nearest of some given texts. Its other texts are passed over. */
public final class Nearest implements AutoCloseable {
  private static final int NOT_GIVEN = -1;

  private final Directory files;
  private final DirectoryReader reader;
  private final int[] positions;
  private final int given;

  Nearest(Path folder, List<String> texts) throws IOException {
    Map<Fingerprint, Integer> wanted = new HashMap<>();
    texts.forEach(text -> wanted.put(Fingerprint.of(text), wanted.size()));
    this.given = texts.size();
    this.files = FSDirectory.open(folder);
    this.reader = DirectoryReader.open(files);
    this.positions = new int[reader.maxDoc()];
    Arrays.fill(positions, NOT_GIVEN);
    Entries.forEach(
        reader, (text, document) -> positions[document] = wanted.getOrDefault(text, NOT_GIVEN));
  }

  boolean isComplete() {
    return Arrays.stream(positions).filter(position -> position != NOT_GIVEN).count() == given;
  }

  /** The positions of so many of the texts. The wider the beam, the fewer are missed. */
  public IntStream to(float[] vector, int count, int beam) {
    List<ScoreDoc> hits = new ArrayList<>();
    try {
      for (LeafReaderContext leaf : reader.leaves()) {
        for (ScoreDoc hit :
            leaf.reader()
                .searchNearestVectors(
                    Entries.VECTOR, vector, Math.max(count, beam), given(leaf), Integer.MAX_VALUE)
                .scoreDocs) {
          hits.add(new ScoreDoc(positions[leaf.docBase + hit.doc], hit.score));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return hits.stream()
        .sorted(Comparator.comparingDouble(hit -> -hit.score))
        .limit(count)
        .mapToInt(hit -> hit.doc);
  }

  private Bits given(LeafReaderContext leaf) {
    return new Bits() {
      @Override
      public boolean get(int document) {
        return positions[leaf.docBase + document] != NOT_GIVEN;
      }

      @Override
      public int length() {
        return leaf.reader().maxDoc();
      }
    };
  }

  @Override
  public void close() {
    IOUtils.closeWhileHandlingException(reader, files);
  }
}
