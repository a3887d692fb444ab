package dev.tufa.benchmarks.speed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class MadeUpTextsTest {
  @Test
  void messagesRepeatFromRunToRunAndNoWordGivesTheLabel() {
    Texts texts = Messages.make(2_000);
    assertThat(texts.all())
        .hasSize(2_000)
        .startsWith(Messages.make(50).all().toArray(String[]::new));
    assertThat(texts.mark(List.of()).wanted()).isBetween(340L, 460L);
    assertThat(
            texts.all().stream().filter(text -> text.contains("refund")).map(texts.verdicts()::get))
        .contains(true, false);
  }

  @Test
  void productsAreMarkedByTheirMatches() {
    Products products = Products.make(1_000);
    assertThat(products.left()).hasSize(1_000).doesNotHaveDuplicates();
    assertThat(products.right()).hasSize(1_000).doesNotHaveDuplicates();
    assertThat(products.matches()).hasSizeBetween(750, 850);

    var match = products.matches().entrySet().iterator().next();
    int left = products.left().indexOf(match.getKey());
    int right = products.right().indexOf(match.getValue());
    assertThat(
            products.mark(
                List.of(
                    left + "\t" + right, left + "\t" + right, left + "\t" + (right + 1) % 1_000)))
        .isEqualTo(new Marks(1, 3, products.matches().size()));
  }
}
