package dev.tufa.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.Tufa;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What holds for each make of SQL database. It is the source db, and is writable. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SqlDatabaseContract {
  Path folder;
  Tufa tufa;
  private String place;

  /** Makes an empty database, and returns it as a source. */
  abstract String make() throws SQLException;

  abstract Connection connect() throws SQLException;

  void remove() throws SQLException {}

  @BeforeAll
  void open(@TempDir Path temporary) throws SQLException {
    folder = temporary;
    place = make();
    own(
        "CREATE TABLE items (id INTEGER, colour VARCHAR(9), made DATE)",
        "INSERT INTO items VALUES (1, 'red', '2024-01-01'), (2, 'Red', '2024-01-02'), (3, 'red ', NULL), (4, NULL, '2024-01-04')");
    tufa = Servers.tufa().set("source.db", place).set("writable", "db").build();
  }

  @AfterAll
  void close() throws SQLException {
    if (tufa != null) {
      tufa.close();
      remove();
    }
  }

  /** Runs statements as the database's owner, and returns the last one's rows. */
  @CanIgnoreReturnValue
  List<String> own(String... statements) throws SQLException {
    try (Connection connection = connect()) {
      List<String> rows = List.of();
      for (String sql : statements) {
        rows = Servers.rows(connection, sql);
      }
      return rows;
    }
  }

  @CanIgnoreReturnValue
  List<String> rows(String sql) throws SQLException {
    return Servers.rows(tufa, sql);
  }

  @Test
  void decidesConditionsAsTheEngineDoes() throws SQLException {
    assertThat(rows("SELECT id FROM db.items WHERE colour IN ('red', 'it''s 🙂')"))
        .containsExactly("1");
    assertThat(rows("SELECT id FROM db.items WHERE colour = 'red ' AND id > 2.5"))
        .containsExactly("3");
    assertThat(rows("SELECT id, made FROM db.items WHERE made > '2024-01-02'"))
        .containsExactly("4|2024-01-04");
  }

  @Test
  void pushesFiltersAndColumnsDown() throws SQLException {
    List<String> sent = new ArrayList<>();
    try (Tufa watched = Servers.tufa().source("db", recording(sent)).build()) {
      assertThat(Servers.rows(watched, "SELECT colour FROM db.items WHERE id = 2"))
          .containsExactly("Red");
    }
    assertThat(sent.get(sent.size() - 1))
        .containsPattern("WHERE \\(?.id. IN \\(\\?\\)")
        .doesNotContain("made");
  }

  @Test
  void savesValuesAsTheyAre() throws SQLException {
    String values =
        """
        SELECT 9007199254740993 AS a, CAST('12345678901234567890.12' AS DECIMAL(30,2)) AS b, CAST(0.1 AS DOUBLE) AS c,
          TRUE AS d, 'it''s 🙂 ?' AS "odd ? name", DATE '1582-10-10' AS f, TIMESTAMP '2024-03-31 02:30:00.123456' AS g,
          CAST('2024-03-31 02:30:00+05' AS TIMESTAMP WITH TIME ZONE) AS h, TIME '23:59:01' AS i, from_hex('00ff') AS j, '' AS k""";
    rows("CREATE TABLE db.kept AS " + values);
    assertThat(rows("SELECT * FROM db.kept")).isEqualTo(rows(values));
  }

  @Test
  void refreshesAndDrops() throws SQLException {
    own("CREATE TABLE notes (colour VARCHAR(9))", "INSERT INTO notes VALUES ('red'), ('Red')");
    rows("CREATE VIEW db.lower AS SELECT colour FROM db.notes WHERE colour MEANS 'is lower'");
    rows("CREATE MATERIALIZED VIEW db.found AS SELECT * FROM db.lower");
    own("CREATE VIEW on_found AS SELECT * FROM found", "INSERT INTO notes VALUES ('red')");
    assertThat(rows("REFRESH MATERIALIZED VIEW db.found")).containsExactly("2|db.found");
    assertThat(own("SELECT * FROM on_found")).containsExactly("red", "red");
    own("DROP VIEW on_found");
    rows("DROP MATERIALIZED VIEW db.found");
    rows("DROP VIEW db.lower");
    assertThatThrownBy(() -> own("SELECT * FROM found")).isInstanceOf(SQLException.class);
    assertThat(own("SELECT name FROM tufa_saved WHERE name IN ('found', 'lower')")).isEmpty();
  }

  @Test
  void aFailedWriteLeavesTheOldTable() throws SQLException {
    rows("CREATE TABLE db.whole AS SELECT 'one' AS n");
    rows("CREATE OR REPLACE TABLE db.whole AS SELECT 2 AS n");
    own("CREATE UNIQUE INDEX once ON whole (n)");
    assertThatThrownBy(
            () -> rows("CREATE OR REPLACE TABLE db.whole AS SELECT 3 AS n FROM db.items"))
        .hasMessageContaining("Cannot save in the database 'db'");
    assertThat(own("SELECT * FROM whole")).containsExactly("2");
    assertThat(own("SELECT format FROM tufa_saved WHERE name = 'whole'")).containsExactly("1");
    own("UPDATE tufa_saved SET format = '2' WHERE name = 'whole'");
    assertThatThrownBy(() -> rows("DROP TABLE db.whole")).hasMessageContaining("Upgrade Tufa");
  }

  @Test
  void touchesOnlyWhatItMade() throws SQLException {
    rows("CREATE TABLE db.taken AS SELECT 1 AS n");
    own("DROP TABLE taken", "CREATE TABLE taken (n INTEGER)");
    assertThatThrownBy(() -> rows("DROP TABLE db.taken")).hasMessageContaining("Tufa did not make");
    try (Tufa reader = Servers.tufa().set("source.db", place).build()) {
      assertThatThrownBy(() -> Servers.rows(reader, "CREATE TABLE db.more AS SELECT 1 AS n"))
          .hasMessageContaining("writable=db");
    }
  }

  private DataSource recording(List<String> sent) {
    return proxy(
        DataSource.class,
        (source, open, none) -> {
          Connection real = connect();
          return proxy(
              Connection.class,
              (connection, method, arguments) -> {
                if (method.getName().equals("prepareStatement")) {
                  sent.add((String) arguments[0]);
                }
                return method.invoke(real, arguments);
              });
        });
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            SqlDatabaseContract.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
