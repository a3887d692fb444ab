package dev.tufa;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A database gives the same rows as a file, and is asked for no more than it need be. */
class DatabaseSourceTest {
  private static final JdbcDataSource DATABASE = new JdbcDataSource();
  private static Tufa tufa;

  @BeforeAll
  static void open(@TempDir Path folder) throws SQLException {
    DATABASE.setURL("jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1;IGNORECASE=TRUE");
    execute(
        """
        CREATE TABLE items AS SELECT CAST(x AS INT) id, CAST(NULLIF(MOD(x, 4), 0) AS INT) shelf,
          CAST(CASEWHEN(MOD(x, 2) = 0, 'red', 'Red') AS VARCHAR) colour, DATE '2024-01-01' + CAST(x AS INT) made,
          CAST(x * 0.25 AS DECIMAL(5,2)) price FROM SYSTEM_RANGE(1, 20);
        CREATE TABLE shelves AS SELECT CAST(x AS INT) shelf, x * 10 height FROM SYSTEM_RANGE(2, 5);
        CALL CSVWRITE('%1$s/items.csv', 'SELECT * FROM items');
        CALL CSVWRITE('%1$s/shelves.csv', 'SELECT * FROM shelves')"""
            .formatted(folder));
    tufa =
        Tufa.builder()
            .source(folder)
            .source("shop", DATABASE)
            .llm(new ScriptedLlm().means("is lower", text -> text.equals("red")))
            .build();
  }

  @AfterAll
  static void close() throws SQLException {
    tufa.close();
    execute("SHUTDOWN");
  }

  private static void execute(String sql) throws SQLException {
    try (Connection connection = DATABASE.getConnection();
        var statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private static long rowsRead() throws SQLException {
    try (Connection connection = DATABASE.getConnection();
        var statement = connection.createStatement();
        ResultSet sum =
            statement.executeQuery(
                "SELECT SUM(cumulative_row_count) FROM information_schema.query_statistics WHERE sql_statement LIKE '%FROM \"%'")) {
      sum.next();
      return sum.getLong(1);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
          1  # SELECT colour FROM @items WHERE id = 3
          3  # SELECT id FROM @items WHERE 17 < id
          2  # SELECT id FROM @items WHERE id IN (1, '2') AND colour MEANS 'is lower'
          3  # SELECT id FROM @items WHERE made BETWEEN '2024-01-03' AND DATE '2024-01-05'
          2  # SELECT id FROM @items WHERE price <= 0.5
          20 # SELECT id FROM @items WHERE id = '1.6'
          20 # SELECT id FROM @items WHERE id = CAST(1.6 AS INTEGER)
          20 # SELECT id FROM @items WHERE colour = 'red'
          20 # SELECT id FROM @items WHERE colour < 'a'
          20 # SELECT id FROM @items WHERE id NOT IN (1, 2)
          20 # SELECT id FROM @items WHERE id NOT BETWEEN 1 AND 2
          20 # SELECT COUNT(*) FROM @items
          3  # SELECT id FROM @items LIMIT 2 OFFSET 1
          20 # SELECT id FROM @items ORDER BY made DESC LIMIT 2
          5  # SELECT id FROM (SELECT * FROM @items LIMIT 5) WHERE id > 3
          0  # SELECT * FROM (SELECT id FROM @items) WHERE 1 = 0
          20 # SELECT n FROM (SELECT id, COUNT(*) OVER () AS n FROM @items) WHERE id = 1
          5  # SELECT n FROM (SELECT shelf, COUNT(*) AS n FROM @items GROUP BY 1) WHERE shelf = 2
          20 # SELECT n FROM (SELECT shelf, COUNT(*) AS n FROM @items GROUP BY ROLLUP (shelf)) WHERE n = 20
          2  # SELECT a.id + b.id FROM @items a JOIN @items b ON a.id = 1 WHERE b.id = 2
          21 # SELECT i.id + s.height FROM @items i LEFT JOIN @shelves s ON i.shelf = s.shelf AND i.id < 5 AND s.height = 20
          21 # SELECT i.id FROM @items i FULL JOIN @shelves s ON i.shelf = s.shelf AND i.id < 9 WHERE s.height > 40
          24 # SELECT (SELECT MAX(height) FROM @shelves s WHERE s.shelf = i.shelf) FROM @items i
          24 # SELECT i.id FROM @items i JOIN @shelves s ON i.shelf = s.shelf AND EXISTS (SELECT 1 FROM items o WHERE o.made = i.made)
          20 # SELECT i.id FROM @items i ORDER BY (SELECT MAX(o.id) FROM items o WHERE o.made = i.made) DESC LIMIT 2
          20 # SELECT SUM((SELECT MAX(o.id) FROM items o WHERE o.made = i.made)) FROM @items i
          20 # SELECT id FROM @items i WHERE EXISTS (SELECT 1 FROM shelves s WHERE EXISTS (SELECT 1 FROM items o WHERE o.made = i.made))
          20 # SELECT n FROM @items i, UNNEST(range(17, i.id)) AS u(n)
          """)
  void readsOnlyWhatCanMatter(long rows, String sql) throws SQLException {
    execute("SET QUERY_STATISTICS FALSE; SET QUERY_STATISTICS TRUE");
    assertThat(tufa.query(sql.replace("@", "shop.")).list(String.class).rows())
        .containsExactlyInAnyOrderElementsOf(
            tufa.query(sql.replace("@", "")).list(String.class).rows());
    assertThat(rowsRead()).isEqualTo(rows);
  }
}
