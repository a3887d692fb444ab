package dev.tufa;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImagesTest {
  private static final String CATS = "SELECT path FROM photos WHERE image MEANS 'shows a cat'";

  private final List<String> seen = new CopyOnWriteArrayList<>();
  private final List<String> prompts = new CopyOnWriteArrayList<>();

  /** An image "shows" what its bytes spell after the signature. */
  private final ChatModel vision =
      new ChatModel() {
        @Override
        public ChatResponse doChat(ChatRequest request) {
          var message = (UserMessage) request.messages().get(1);
          prompts.add(message.contents().get(0).toString());
          String shown =
              message.contents().stream()
                  .skip(1)
                  .map(
                      image ->
                          Base64.getDecoder().decode(((ImageContent) image).image().base64Data()))
                  .map(bytes -> new String(bytes, UTF_8).substring("GIF89a".length()))
                  .collect(joining());
          seen.add(shown);
          boolean filter = message.contents().get(0).toString().contains("{\"task\":\"filter\"");
          String value = filter ? Boolean.toString(shown.contains("cat")) : '"' + shown + '"';
          String reply = "{\"answers\":[{\"id\":1,\"value\":" + value + "}]}";
          return ChatResponse.builder().aiMessage(AiMessage.from(reply)).build();
        }
      };

  @TempDir Path root;
  private Path photos;

  @BeforeEach
  void writePhotos() throws IOException {
    photos = Files.createDirectory(root.resolve("photos"));
    Files.writeString(photos.resolve("a.gif"), "GIF89acat");
    Files.writeString(photos.resolve("b.jpg"), "GIF89adog");
    Files.writeString(photos.resolve("copy.gif"), "GIF89acat");
  }

  private Tufa.Builder builder() {
    return Tufa.builder()
        .source(photos)
        .set("store", root.resolve("store").toString())
        .set("cache", root.resolve("cache").toString())
        .set("small", "none");
  }

  private List<String> run(String sql) throws Exception {
    seen.clear();
    try (Tufa tufa = builder().llm(vision).build()) {
      return Queries.rows(tufa, sql);
    }
  }

  @Test
  void answersAreKeptByContent() throws Exception {
    assertThat(run(CATS)).containsExactly("a.gif", "copy.gif");
    assertThat(seen).containsExactlyInAnyOrder("cat", "dog");
    assertThat(prompts).allMatch(prompt -> prompt.contains("[image]") && !prompt.contains("gif"));

    Files.move(photos.resolve("a.gif"), photos.resolve("moved.gif"));
    Files.writeString(photos.resolve("b.jpg"), "GIF89abobcat");
    assertThat(run(CATS)).containsExactly("b.jpg", "copy.gif", "moved.gif");
    assertThat(seen).containsExactly("bobcat");

    assertThat(run("SELECT path FROM photos WHERE (path, image) MEANS 'shows a cat'")).hasSize(3);
    assertThat(prompts).anyMatch(prompt -> prompt.contains("path: b.jpg\\nimage: [image]"));
  }

  @Test
  void everyCallThatJudgesOneTextSeesTheImage() throws Exception {
    assertThat(
            run(
                """
    SELECT CLASSIFY(image INTO 'cat', 'dog'), INFER('the animal' FROM image),
      WHY(image MEANS 'shows a cat'), AI_COMPLETE(PROMPT('Describe {0}', image))
    FROM photos WHERE path = 'b.jpg'"""))
        .containsExactly("dog|dog|LLM: dog|dog");
  }

  @Test
  void aRefreshAsksOnlyAboutNewImages() throws Exception {
    run("CREATE MATERIALIZED VIEW cats AS " + CATS);
    Files.writeString(photos.resolve("new.gif"), "GIF89awildcat");
    run("REFRESH MATERIALIZED VIEW cats");
    assertThat(seen).containsExactly("wildcat");
    assertThat(run("SELECT * FROM cats")).containsExactly("a.gif", "copy.gif", "new.gif");
  }

  @Test
  void noTextStandsForAnImage() throws Exception {
    assertThat(run("SELECT '%s' MEANS 'shows a cat'".formatted(photos.resolve("a.gif"))))
        .containsExactly("false");
    assertThat(seen).containsExactly("");

    run("CREATE TABLE saved AS SELECT image FROM photos");
    assertThatThrownBy(() -> run("SELECT * FROM saved WHERE image MEANS 'shows a cat'"))
        .hasMessageContaining("save the path instead");
    assertThat(seen).isEmpty();
  }

  @Test
  void whatCannotBeSentHasAnError() throws Exception {
    Files.createSymbolicLink(
        photos.resolve("d.gif"), Files.writeString(root.resolve("private.gif"), "GIF89acat"));
    Files.writeString(photos.resolve("e.png"), "words");
    try (var sparse = new RandomAccessFile(photos.resolve("f.png").toFile(), "rw")) {
      sparse.setLength(10_000_001);
    }
    assertThat(run("SELECT error FROM photos WHERE image IS NULL"))
        .zipSatisfy(
            List.of("outside the sources", "not a PNG", "at most 10 MB"),
            (error, words) -> assertThat(error).contains(words));
  }

  @Test
  void manyImagesAreAllPricedAndNoneIsGuessed() throws Exception {
    for (int i = 0; i < 1_000; i++) {
      Files.writeString(photos.resolve(i + ".gif"), "GIF89a" + i);
    }
    assertThat(String.join("\n", run("EXPLAIN " + CATS)))
        .contains("asks about every text", "1,002");
    try (Tufa tufa = builder().set("budget", "1500000").llm(vision).build()) {
      assertThatThrownBy(() -> Queries.rows(tufa, CATS))
          .hasMessageContaining("its budget is 1,500,000 tokens");
    }
    // Only the planner's pilot has been paid for.
    assertThat(seen).hasSizeLessThan(100);
  }

  @Test
  void whatCannotSeeSaysSo() throws Exception {
    try (Tufa tufa = builder().set("llm", "embedded").build()) {
      assertThatThrownBy(() -> Queries.rows(tufa, CATS)).hasMessageContaining("cannot see images");
      for (String call :
          List.of(
              "SIMILARITY(image, 'cat')",
              "CLUSTER(image)",
              "SUMMARIZE(image)",
              "RESOLVE(image)",
              "image MATCHES path")) {
        assertThatThrownBy(() -> Queries.rows(tufa, "SELECT " + call + " FROM photos"))
            .hasMessageContaining("takes no images");
      }
    }
  }
}
