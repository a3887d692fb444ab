package dev.tufa.models.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.output.Response;
import dev.tufa.core.Cancellation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuppliedEmbedderTest {
  @Test
  void cutsALongTextBetweenCharacters(@TempDir Path cache) {
    List<String> sent = new ArrayList<>();
    var model =
        new EmbeddingModel() {
          @Override
          public Response<List<Embedding>> embedAll(List<TextSegment> texts) {
            texts.forEach(text -> sent.add(text.text()));
            return Response.from(
                texts.stream().map(text -> Embedding.from(new float[] {1})).toList());
          }
        };
    new SuppliedEmbedder(model, cache)
        .embed(List.of("a" + "😀".repeat(1_000)), step -> {}, new Cancellation());
    assertThat(sent).endsWith("a" + "😀".repeat(999));
  }
}
