package dev.tufa.databases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.Tufa;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class SqliteTest extends SqlDatabaseContract {
  @Override
  String make() {
    return folder.resolve("my shop?.db").toString();
  }

  @Override
  Connection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + Path.of(make()).toUri());
  }

  @Test
  void typesAColumnByAllThatItHolds() throws SQLException {
    own(
        "CREATE TABLE loose (n INTEGER, code INTEGER, day DATE, flag BOOLEAN, t TEXT)",
        """
        WITH RECURSIVE k(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM k WHERE i < 1500)
        INSERT INTO loose SELECT 1, 1, '2024-01-01', 1, 'a' FROM k""",
        "INSERT INTO loose VALUES (2.5, 'n/a', '2024-01-02T10:00', 7, x'00')");
    assertThat(rows("SELECT COUNT(*) FROM db.loose WHERE day > '2024-01-01'")).containsExactly("1");
    assertThat(rows("SELECT * FROM db.loose WHERE n > 2"))
        .containsExactly("2.5|n/a|2024-01-02 10:00:00|7|\\x00");
    assertThat(rows("SELECT COUNT(*) FROM db.loose WHERE code = '1'")).containsExactly("1500");
  }

  @Test
  void isASchemaInASourceFolder() throws SQLException, IOException {
    Files.writeString(folder.resolve("Thumbs.db"), "no database");
    try (Tufa reader = Servers.tufa().source(folder).set("schema", "my shop?").build()) {
      assertThat(Servers.rows(reader, "SELECT MAX(id) FROM items")).containsExactly("4");
    }
  }
}
