package dev.tufa.operators.index;

import dev.tufa.core.Fingerprint;
import java.io.IOException;
import java.util.function.ObjIntConsumer;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.KnnVectorsReader;
import org.apache.lucene.codecs.KnnVectorsWriter;
import org.apache.lucene.codecs.lucene912.Lucene912Codec;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.SegmentWriteState;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;

/** What an index holds of a text: its fingerprint and its vector, and never the text. */
final class Entries {
  static final String VECTOR = "vector";

  /** Lucene's own, but for its limit of 1,024 dimensions, which hosted embedders pass. */
  static final Codec CODEC =
      new Lucene912Codec() {
        @Override
        public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
          return WIDE;
        }
      };

  private static final String TEXT = "text";
  private static final KnnVectorsFormat STOCK = new Lucene99HnswVectorsFormat();
  private static final KnnVectorsFormat WIDE =
      new KnnVectorsFormat(STOCK.getName()) {
        @Override
        public KnnVectorsWriter fieldsWriter(SegmentWriteState state) throws IOException {
          return STOCK.fieldsWriter(state);
        }

        @Override
        public KnnVectorsReader fieldsReader(SegmentReadState state) throws IOException {
          return STOCK.fieldsReader(state);
        }

        @Override
        public int getMaxDimensions(String field) {
          return 8_192;
        }
      };

  private Entries() {}

  static Term term(Fingerprint text) {
    return new Term(TEXT, new BytesRef(text.toBytes()));
  }

  static Document document(Fingerprint text, float[] vector) {
    var document = new Document();
    document.add(new StringField(TEXT, term(text).bytes(), Field.Store.NO));
    document.add(new BinaryDocValuesField(TEXT, term(text).bytes()));
    document.add(new KnnFloatVectorField(VECTOR, vector, VectorSimilarityFunction.DOT_PRODUCT));
    return document;
  }

  /** Shows each text that has not been deleted, with its document's number. */
  static void forEach(IndexReader reader, ObjIntConsumer<Fingerprint> action) throws IOException {
    for (LeafReaderContext leaf : reader.leaves()) {
      Bits live = leaf.reader().getLiveDocs();
      BinaryDocValues texts = DocValues.getBinary(leaf.reader(), TEXT);
      while (texts.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
        if (live == null || live.get(texts.docID())) {
          action.accept(
              Fingerprint.fromBytes(BytesRef.deepCopyOf(texts.binaryValue()).bytes),
              leaf.docBase + texts.docID());
        }
      }
    }
  }
}
