package dev.tufa.faults;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.output.Response;
import dev.tufa.Tufa;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Made-up tables, and statements over them that ask a {@link FaultyProvider}. */
abstract class ProviderFixture {
  private static final int NOTES = 1_500;
  private static final int NAMES = 400;

  @TempDir Path scratch;
  FaultyProvider provider;

  public record Line(int id, String body) {}

  /** A statement, whose right result is the multiples of 3 below a bound. */
  enum Work {
    EXACT_FILTER("exact", filter(400), 400, 400),
    CERTIFIED_FILTER("certified", filter(NOTES), NOTES, NOTES),
    EXACT_JOIN("exact", join(90), 90, 90 * 90),
    CERTIFIED_JOIN("certified", join(NAMES), NAMES, NAMES * NAMES);

    final String mode;
    final String sql;
    final int subjects;
    private final int bound;

    Work(String mode, String sql, int bound, int subjects) {
      this.mode = mode;
      this.sql = sql;
      this.bound = bound;
      this.subjects = subjects;
    }

    List<Integer> rightRows() {
      return IntStream.range(0, bound).filter(id -> id % 3 == 0).boxed().toList();
    }

    private static String filter(int rows) {
      return "SELECT id FROM notes WHERE id < " + rows + " AND body MEANS 'refund' ORDER BY id";
    }

    private static String join(int rows) {
      return "SELECT /*+ recall(0.8) */ a.id FROM firms a JOIN bills b ON a.body MATCHES b.body USING 'are one firm' WHERE a.id < %d AND b.id < %1$d ORDER BY 1"
          .formatted(rows);
    }
  }

  /** Texts are alike just when their first words are. */
  private static final class FirstWords implements EmbeddingModel {
    @Override
    public Response<List<Embedding>> embedAll(List<TextSegment> texts) {
      List<Embedding> vectors = new ArrayList<>();
      for (TextSegment text : texts) {
        var random = new SplittableRandom(text.text().replaceAll(" .*", "").hashCode());
        float[] vector = new float[16];
        for (int i = 0; i < vector.length; i++) {
          vector[i] = (float) random.nextGaussian();
        }
        vectors.add(Embedding.from(vector));
      }
      return Response.from(vectors);
    }
  }

  @BeforeEach
  void startProvider() throws IOException {
    provider = new FaultyProvider();
  }

  @AfterEach
  void stopProvider() {
    provider.close();
  }

  Tufa open(Work work, int concurrency) throws SQLException {
    return Tufa.builder()
        .table("notes", lines(NOTES, "refund wanted for order %d", "thanks for order %d"))
        .table("firms", lines(NAMES, "firm%d limited", "shop%d limited"))
        .table("bills", lines(NAMES, "firm%d ltd", "mill%d ltd"))
        .embeddingModel(new FirstWords())
        .set("llm", "openai:faulty")
        .set("llm_url", provider.url())
        .set("store", scratch.resolve("store").toString())
        .set("cache", scratch.resolve("cache").toString())
        .set("small", "none")
        .set("rewrite", "off")
        .set("seed", "1")
        .set("mode", work.mode)
        .set("concurrency", String.valueOf(concurrency))
        .build();
  }

  /** Each run opens the store anew, so it has only what the runs before it saved. */
  List<Integer> run(Work work, int concurrency) throws SQLException {
    try (Tufa tufa = open(work, concurrency)) {
      return rows(tufa, work.sql, statement -> {});
    }
  }

  static List<Integer> rows(Tufa tufa, String sql, Consumer<Statement> beforehand)
      throws SQLException {
    try (Connection connection = tufa.dataSource().getConnection();
        Statement statement = connection.createStatement()) {
      beforehand.accept(statement);
      List<Integer> ids = new ArrayList<>();
      for (ResultSet rows = statement.executeQuery(sql); rows.next(); ) {
        ids.add(rows.getInt(1));
      }
      return ids;
    }
  }

  private static List<Line> lines(int count, String everyThird, String other) {
    return IntStream.range(0, count)
        .mapToObj(id -> new Line(id, (id % 3 == 0 ? everyThird : other).formatted(id)))
        .toList();
  }
}
