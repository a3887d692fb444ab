package dev.tufa.jdbc.server.client;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Rows;
import java.util.List;
import org.junit.jupiter.api.Test;

class PagesTest {
  @Test
  void doesNotGoOnPastRowsThatWereLost() {
    var pages =
        new Pages(
            new Rows() {
              private int row;

              @Override
              public List<Column> columns() {
                return List.of(Column.of("n", "INTEGER"));
              }

              @Override
              public boolean next() {
                return ++row <= 3;
              }

              @Override
              public Object get(int column) {
                if (row == 2) {
                  throw new OutOfMemoryError();
                }
                return row;
              }

              @Override
              public void close() {}
            });
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(() -> pages.at(0, 10)).hasMessageContaining("ran out of memory");
    }
  }
}
