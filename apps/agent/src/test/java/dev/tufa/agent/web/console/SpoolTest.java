package dev.tufa.agent.web.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpoolTest {
  @Test
  void givesAllOfAResultOrNoneOfIt() throws IOException {
    try (var spool = new Spool(30)) {
      var copy = new ByteArrayOutputStream();
      spool.add(List.of(Arrays.asList("a", null)));
      spool.copyTo(copy);
      assertThat(copy.toString(UTF_8)).isEqualTo("[[\"a\",null]]\n");

      spool.add(List.of(List.of("a text that does not fit")));
      assertThat(spool.isKept()).isFalse();
      assertThatThrownBy(() -> spool.copyTo(copy)).hasMessageContaining("no longer has");
    }
  }
}
