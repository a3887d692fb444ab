package dev.tufa.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class DuckDbFileTest extends SqlDatabaseContract {
  @Override
  String make() {
    return "jdbc:duckdb:" + folder.resolve("shop.duckdb");
  }

  @Override
  Connection connect() throws SQLException {
    return DriverManager.getConnection(make());
  }

  @Test
  void keepsItsOwnTypes() throws SQLException {
    own(
        """
        CREATE TABLE odd AS SELECT [0.12345678901234567891, NULL] l, {'a b': ['x,''y'], 'j': '{"k":1}'::JSON} s,
          170141183460469231731687303715884105727::HUGEINT h, 'b'::ENUM('a', 'b') e, MAP {'k': 'v, w'} m, INTERVAL 2 DAY i""");
    String all =
        "SELECT CAST(l AS VARCHAR), CAST(s AS VARCHAR), h, e, CAST(m AS VARCHAR), CAST(i AS VARCHAR) FROM ";
    rows("CREATE TABLE db.again AS SELECT * FROM db.odd WHERE e IN ('b', 'z')");
    assertThat(own(all + "again")).isEqualTo(own(all + "odd"));
  }

  @Test
  void aViewThatFailsHalfWayIsAnError() throws SQLException {
    own(
        "CREATE VIEW broken AS SELECT CAST(if(range < 400000, '1', 'x' || range) AS INTEGER) n FROM range(400001)");
    assertThatThrownBy(() -> rows("SELECT SUM(n) FROM db.broken"))
        .hasMessageContaining("Cannot read the database 'db'");
  }

  @Test
  void aViewReadsNoOtherFile() throws SQLException, IOException {
    Path other = Files.writeString(folder.resolve("private.csv"), "n\n1\n");
    own("CREATE VIEW outside AS FROM '" + other + "'");
    assertThatThrownBy(() -> rows("SELECT * FROM db.outside")).hasMessageContaining("disabled");
  }
}
