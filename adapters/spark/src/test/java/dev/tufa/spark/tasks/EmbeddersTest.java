package dev.tufa.spark.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.output.Response;
import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.settings.Settings;
import dev.tufa.models.embedding.SentenceEmbedder;
import dev.tufa.models.embedding.SuppliedEmbedder;
import dev.tufa.models.embedding.WordEmbedder;
import dev.tufa.models.hub.Hub;
import dev.tufa.spark.cluster.Parts;
import dev.tufa.spark.cluster.Site;
import dev.tufa.spark.cluster.Tasks;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An embedder's way from the driver to an executor, without Spark. */
final class EmbeddersTest {
  private static final List<String> TEXTS = List.of("Please refund me", "Où est mon colis ?");

  @TempDir Path folder;
  private final Executor executor = new Executor();
  private final Shipper shipper = new Shipper(executor);

  private final class Executor implements Tasks, Site {
    // A process keeps what it has opened, so each executor here has names of its own.
    final String prefix = UUID.randomUUID().toString();
    final Map<String, byte[]> attachments = new HashMap<>();

    Embedder open(Embedders.Ticket ticket) {
      return Embedders.get(new Embedders.Ticket(prefix + ticket.name(), ticket.rough()), this);
    }

    @Override
    public void attach(String name, byte[] content) {
      assertThat(attachments.put(prefix + name, content)).isNull();
    }

    @Override
    public byte[] attachment(String name) {
      return attachments.get(name);
    }

    @Override
    public String name() {
      return "7 on far";
    }

    @Override
    public Path folder() {
      return folder;
    }

    @Override
    public boolean isLocal() {
      return false;
    }

    @Override
    public void ship(Path code) {}

    @Override
    public int mostHeld() {
      throw new AssertionError();
    }

    @Override
    public Parts parts(String query, byte[] step) {
      throw new AssertionError();
    }
  }

  private record Lengths(Object state) implements EmbeddingModel, Serializable {
    @Override
    public Response<List<Embedding>> embedAll(List<TextSegment> texts) {
      return Response.from(
          texts.stream()
              .map(text -> Embedding.from(new float[] {1, text.text().length()}))
              .toList());
    }
  }

  @Test
  void theSentenceModelAndItsRoughTableShareOneCopy() throws IOException {
    try (var model = sentences()) {
      assertThatCopyAgrees(model);
      assertThatCopyAgrees(model.rough());
    }
    try (var files = Files.list(folder)) {
      assertThat(files.filter(file -> file.toString().contains("tufa-model-"))).hasSize(1);
    }
  }

  @Test
  void otherEmbeddersTravelToo() {
    assertThatCopyAgrees(new WordEmbedder());
    assertThatCopyAgrees(new SuppliedEmbedder(new Lengths("none"), folder));
  }

  @Test
  void aModelThatIsNotSerializableIsRefused() {
    EmbeddingModel plain =
        new EmbeddingModel() {
          @Override
          public Response<List<Embedding>> embedAll(List<TextSegment> texts) {
            return new Lengths("none").embedAll(texts);
          }
        };
    assertThatThrownBy(() -> send(new SuppliedEmbedder(plain, folder)))
        .hasMessageContainingAll("it is not Serializable", "spark.tufa.driverTexts");
    assertThatThrownBy(() -> send(new SuppliedEmbedder(new Lengths(new Object()), folder)))
        .hasMessageContaining("its java.lang.Object is not Serializable");
  }

  @Test
  void aDamagedFileIsNamed() {
    try (var model = sentences()) {
      Embedders.Ticket ticket = send(model);
      executor.attachments.values().forEach(parcel -> parcel[parcel.length / 2]++);
      assertThatThrownBy(() -> executor.open(ticket))
          .hasMessageContainingAll(
              "executor 7 on far", "model_quantized.onnx is damaged", "Check that machine's disk");
    }
  }

  @Test
  void aFolderThatCannotBeWrittenIsNamedAndTriedAgain() throws IOException {
    Embedders.Ticket ticket = send(new WordEmbedder());
    Files.delete(folder);
    assertThatThrownBy(() -> executor.open(ticket))
        .hasMessageContainingAll("executor 7 on far", folder.toString(), "that it can write to");
    Files.createDirectory(folder);
    assertThat(executor.open(ticket)).isInstanceOf(WordEmbedder.class);
  }

  private SentenceEmbedder sentences() {
    return new SentenceEmbedder(
        new Hub(Settings.DEFAULTS.get(Settings.CACHE), System.getenv()), folder);
  }

  private Embedders.Ticket send(Embedder embedder) {
    return shipper.embedder(embedder, Progress.SILENT, new Cancellation());
  }

  private void assertThatCopyAgrees(Embedder embedder) {
    Embedder copy = executor.open(send(embedder));
    assertThat(copy).isNotSameAs(embedder);
    assertThat(copy.embed(TEXTS, Progress.SILENT, new Cancellation()))
        .isDeepEqualTo(embedder.embed(TEXTS, Progress.SILENT, new Cancellation()));
  }
}
