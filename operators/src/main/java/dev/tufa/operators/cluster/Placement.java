package dev.tufa.operators.cluster;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.bulk.AnswerPage;
import dev.tufa.operators.bulk.Bulk;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.bulk.Lowest;
import dev.tufa.operators.bulk.Page;
import dev.tufa.operators.passage.WholeTexts;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The task that puts each text of a page into its group.
 *
 * @param settled by row number, the groups of the sample, in which the LLM may have had a say
 */
record Placement(Boundaries boundaries, List<String> names, Map<Long, Integer> settled)
    implements Bulk.EmbeddingTask<Page, AnswerPage> {
  /**
   * Texts in order, each with its row's number. They are chosen by their hashes, so that the sample
   * of a table that has grown is mostly the same.
   */
  static Map<String, Long> sample(BulkRows input, long seed) {
    var salt = new Fingerprint(seed, 1);
    Map<String, Long> sample = new TreeMap<>();
    input
        .pages()
        .fold(
            page ->
                Lowest.of(
                    page,
                    Clusters.BULK_SAMPLE,
                    row -> (double) salt.then(Fingerprint.of(text(page, row))).high()),
            Lowest::merge)
        .rows()
        .forEach(row -> sample.put(requireNonNull(row.texts().get(0)), row.number()));
    return sample;
  }

  @Override
  public AnswerPage apply(Page page, Embedder embedder) {
    int[] open =
        IntStream.range(0, page.size())
            .filter(row -> !settled.containsKey(page.number(row)))
            .toArray();
    float[][] vectors =
        WholeTexts.embed(embedder, Arrays.stream(open).mapToObj(row -> text(page, row)).toList());
    return new AnswerPage(
        page,
        row -> {
          Integer group = settled.get(page.number(row));
          return new Answer.Value(
              names.get(
                  group != null
                      ? group
                      : boundaries.groupOf(vectors[Arrays.binarySearch(open, row)])));
        });
  }

  private static String text(Page page, int row) {
    return requireNonNull(page.text(0, row));
  }
}
