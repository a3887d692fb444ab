package dev.tufa.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.output.Response;
import dev.tufa.Query;
import dev.tufa.Result;
import dev.tufa.Tufa;
import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import dev.tufa.models.embedding.WordEmbedder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

/** What a {@link Child} runs: each line of its input as a statement, on a thread of its own. */
final class ChildMain {
  private ChildMain() {}

  private static final class Words implements EmbeddingModel {
    @Override
    public Response<List<Embedding>> embedAll(List<TextSegment> segments) {
      List<String> texts = segments.stream().map(TextSegment::text).toList();
      float[][] vectors = new WordEmbedder().embed(texts, Progress.SILENT, new Cancellation());
      return Response.from(Arrays.stream(vectors).map(Embedding::from).toList());
    }
  }

  /** Takes a source, and then settings as NAME=VALUE. */
  public static void main(String[] arguments) throws IOException, SQLException {
    Tufa.Builder builder = Tufa.builder().source(Path.of(arguments[0])).embeddingModel(new Words());
    for (int i = 1; i < arguments.length; i++) {
      List<String> setting = Splitter.on('=').limit(2).splitToList(arguments[i]);
      builder.set(setting.get(0), setting.get(1));
    }
    try (Tufa tufa = builder.build()) {
      new BufferedReader(new InputStreamReader(System.in, UTF_8))
          .lines()
          .forEach(sql -> new Thread(() -> run(tufa, sql)).start());
    }
  }

  private static void run(Tufa tufa, String sql) {
    try {
      Query query = tufa.query(sql).onProgress(step -> System.out.println("task " + step.task()));
      Result<Long> result =
          sql.startsWith("SELECT")
              ? query.list(Long.class)
              : new Result<>(List.of(), query.execute());
      System.out.println(
          "rows %s\t%s"
              .formatted(
                  result.rows().stream().map(String::valueOf).collect(joining(",")),
                  result.cost().summary()));
    } catch (SQLException | RuntimeException e) {
      System.out.println("error " + String.valueOf(e.getMessage()).replace('\n', ' '));
    }
  }
}
