package dev.tufa.models.hosted;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.image.Image;
import dev.tufa.core.image.ImageLoan;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostedImagesTest extends HostedFixture {
  private static final byte[] BYTES = "the bytes of a picture".getBytes(UTF_8);

  private final ImageLoan loan = new ImageLoan();
  private Path file;
  private Llm.Request request;

  @BeforeEach
  void lend(@TempDir Path folder) throws IOException {
    file = Files.write(folder.resolve("holiday.png"), BYTES);
    String ticket = loan.lend(Image.of("holiday.png", file, "image/png", BYTES));
    request = new Llm.Request(new Question.Filter("shows a cat"), List.of(new Llm.Item(ticket)));
  }

  @AfterEach
  void giveBack() {
    loan.close();
  }

  @ParameterizedTest
  @CsvSource({
    "OPENAI, /messages/1/content/1/image_url/url",
    "ANTHROPIC, /messages/0/content/1/source/data",
    "GEMINI, /contents/0/parts/1/inlineData/data",
    "OLLAMA, /messages/1/images/0"
  })
  void sendsTheBytesAndNeitherNameNorTicket(Protocol protocol, String place) throws Exception {
    server.play(protocol.reply("{\"answers\":[{\"id\":1,\"value\":true}]}"));
    assertThat(llm(protocol).ask(request).answers()).containsExactly(Answer.YES);
    assertThat(sent(0).at(place).asText()).endsWith(Base64.getEncoder().encodeToString(BYTES));
    assertThat(sent(0).toString()).contains("shows a cat").doesNotContain("holiday", "tufa_image");
  }

  @Test
  void aRefusedImageFailsAlone() throws Exception {
    server.play(Protocol.OPENAI.error(400, "invalid_image", "Unsupported picture."));
    assertThat(llm(Protocol.OPENAI).ask(request).answers().toString())
        .contains("Failed", "Unsupported picture", "has vision");
  }

  @Test
  void aFileThatHasChangedIsNotSent() throws Exception {
    Files.writeString(file, "the bytes of a secret!");
    assertThatThrownBy(() -> llm(Protocol.OPENAI).ask(request))
        .hasMessageContaining("changed while the statement ran");
    assertThat(server.heard()).isEmpty();
  }
}
