package dev.tufa.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class MariaDbTest extends SqlDatabaseContract {
  private URI url;

  @Override
  String make() throws SQLException {
    url = Servers.newDatabase("mariadb");
    try (Connection server = Servers.connect("mariadb", url, "")) {
      assertThat(
              Servers.rows(
                  server, "CREATE DATABASE " + Servers.name(url) + " CHARACTER SET latin1"))
          .isEmpty();
    }
    return url.toString().replace("mariadb:", "mysql:");
  }

  @Override
  Connection connect() throws SQLException {
    return Servers.connect("mariadb", url, Servers.name(url));
  }

  @Override
  void remove() throws SQLException {
    own("DROP DATABASE " + Servers.name(url));
  }

  @Test
  void keepsItsOwnTypes() throws SQLException {
    own(
        "SET sql_mode = '', time_zone = '+05:00'",
        """
        CREATE TABLE odd (u BIGINT UNSIGNED, i INT UNSIGNED, yes TINYINT(1), stars TINYINT(1), zero DATE, y YEAR, t TIME,
          z TIMESTAMP, f FLOAT, e ENUM('2', '1'), b BIT(9), d DECIMAL(65,30), j JSON) COMMENT 'Odd values'""",
        """
        INSERT INTO odd VALUES (18446744073709551615, 4294967295, 1, 5, '0000-00-00', 2024, '100:00:00',
          '2024-06-02 02:30:00', 1234567.5, '1', 257, 0.5, '[1]')""");
    assertThat(
            rows(
                """
                SELECT u, i, yes, stars, zero, y, t, epoch(z), f, e, b, CAST(d AS DOUBLE), j FROM db.odd
                WHERE e = '1' AND u > 18446744073709551614 AND z >= '2024-06-01 21:30:00+00'"""))
        .containsExactly(
            "18446744073709551615|4294967295|true|5|0000-00-00|2024|100:00:00|1717277400.0|1234567.5|1|257|0.5|[1]");
    assertThat(rows("SELECT stars FROM db." + Servers.name(url) + ".odd")).containsExactly("5");
  }

  @Test
  void aValueThatDoesNotFitLeavesTheOldRows() throws SQLException {
    rows("CREATE TABLE db.reals AS SELECT CAST(1 AS DOUBLE) AS n");
    assertThatThrownBy(
            () -> rows("CREATE OR REPLACE TABLE db.reals AS SELECT CAST('NaN' AS DOUBLE) AS other"))
        .hasMessageContaining("Cannot save");
    assertThat(rows("SELECT n FROM db.reals")).containsExactly("1.0");
    assertThat(own("SHOW TABLES LIKE 'tufa_draft%'")).isEmpty();
  }

  @Test
  @Timeout(60)
  void cancelStopsAFetch() throws SQLException {
    own("CREATE VIEW slow AS SELECT SLEEP(600) n FROM items");
    Cancelling.check(
        tufa,
        "SELECT n FROM db.slow",
        () ->
            !own("SELECT 1 FROM information_schema.processlist WHERE state = 'User sleep' AND db = DATABASE()")
                .isEmpty());
  }
}
