package dev.tufa.cli.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class JsonPrinterTest {
  @Test
  void repeatedNameGetsAKeyThatNoColumnHas() {
    assertThat(JsonPrinter.distinctKeys(List.of("id", "id", "id_2", "id")))
        .containsExactly("id", "id_3", "id_2", "id_4");
  }
}
