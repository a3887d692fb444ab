package dev.tufa.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Throwables;
import dev.tufa.Tufa;
import java.net.URI;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class PostgresTest extends SqlDatabaseContract {
  private URI url;

  @Override
  String make() throws SQLException {
    url = Servers.newDatabase("postgres");
    administer("CREATE DATABASE %s");
    return url.toString();
  }

  @Override
  Connection connect() throws SQLException {
    return Servers.connect("postgresql", url, Servers.name(url));
  }

  @Override
  void remove() throws SQLException {
    administer("DROP DATABASE %s WITH (FORCE)");
  }

  private void administer(String sql) throws SQLException {
    try (Connection server = Servers.connect("postgresql", url, "postgres")) {
      assertThat(Servers.rows(server, sql.formatted(Servers.name(url)))).isEmpty();
    }
  }

  @Test
  void keepsItsOwnTypes() throws SQLException {
    own(
        "CREATE TYPE mood AS ENUM ('sad', 'glad')",
        """
        CREATE TABLE odd AS SELECT 'glad'::mood m, 'ab'::char(4) c, ARRAY[1, NULL] a, ARRAY['x,"y'] t, '{"k": 1.10}'::jsonb j,
          '2024-06-01 23:30+02'::timestamptz z, 'infinity'::date d, '0044-03-15 10:00 BC'::timestamp b, 1234.5::money p,
          '00000000-0000-0000-0000-00000000000a'::uuid u, 1.1::real r""");
    assertThat(
            rows(
                """
                SELECT m, c, a, t, j, epoch(z), CAST(d AS VARCHAR), CAST(b AS VARCHAR), p, r FROM db.odd
                WHERE m IN ('glad', 'none') AND c = 'ab' AND u = '00000000-0000-0000-0000-00000000000a'
                  AND z = '2024-06-02 09:30:00+12'"""))
        .containsExactly(
            "glad|ab|[1, NULL]|['x,\"y']|{\"k\": 1.10}|1717277400.0|infinity|0044-03-15 (BC) 10:00:00|1234.50|1.1");
  }

  @Test
  void roundsNoNumericThatTheSampleMissed() throws SQLException {
    own(
        "CREATE TABLE sums AS SELECT 1::numeric n FROM generate_series(1, 1500)",
        "INSERT INTO sums VALUES (0.12345678901234567891)");
    assertThat(rows("SELECT SUM(n) FROM db.sums")).containsExactly("1500.12345678901234567891");
  }

  @Test
  void reachesOtherSchemasAndTheirComments() throws SQLException {
    own(
        "CREATE SCHEMA sales",
        "CREATE TABLE sales.items AS SELECT 7 id, 1 \"a\", 2 \"A\"",
        "COMMENT ON TABLE sales.items IS 'What was sold'",
        "COMMENT ON COLUMN sales.items.id IS 'Its number'");
    rows("CREATE TABLE db.sales.copy AS SELECT id, a_1, a_2 FROM db.sales.items");
    assertThat(rows("SELECT c.* FROM \"db.sales\".copy c JOIN db.public.items p ON p.id = c.a_2"))
        .containsExactly("7|1|2");
    try (Connection connection = tufa.dataSource().getConnection();
        ResultSet table = connection.getMetaData().getTables(null, "db.sales", "items", null);
        ResultSet column = connection.getMetaData().getColumns(null, "db.sales", "items", "id")) {
      assertThat(table.next() && column.next()).isTrue();
      assertThat(table.getString("REMARKS")).isEqualTo("What was sold");
      assertThat(column.getString("REMARKS")).isEqualTo("Its number");
    }
  }

  @Test
  void aValueThatDoesNotFitLeavesTheOldRows() throws SQLException {
    rows("CREATE TABLE db.texts AS SELECT 'a' AS t");
    assertThatThrownBy(() -> rows("CREATE OR REPLACE TABLE db.texts AS SELECT chr(0) AS other"))
        .hasMessageContaining("Cannot save");
    assertThat(rows("SELECT t FROM db.texts")).containsExactly("a");
  }

  @Test
  void readsWithoutWriting() throws SQLException {
    own("CREATE SEQUENCE numbers", "CREATE VIEW drawn AS SELECT nextval('numbers') n");
    assertThatThrownBy(() -> rows("SELECT n FROM db.drawn"))
        .hasMessageContaining("read-only transaction");
  }

  @Test
  @Timeout(60)
  void cancelStopsAFetch() throws SQLException {
    own("CREATE VIEW slow AS SELECT 1 n FROM pg_sleep(600)");
    Cancelling.check(
        tufa,
        "SELECT n FROM db.slow",
        () ->
            !own("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()")
                .isEmpty());
  }

  @Test
  void joinsAcrossDatabases() throws SQLException {
    String sqlite = folder.resolve("names.sqlite").toString();
    try (Tufa both =
        Servers.tufa()
            .set("source.db", url.toString())
            .set("source.lite", sqlite)
            .set("writable", "lite")
            .build()) {
      assertThat(Servers.rows(both, "CREATE TABLE lite.names AS SELECT 2 AS id, 'two' AS name"))
          .hasSize(1);
      assertThat(Servers.rows(both, "SELECT name, colour FROM lite.names JOIN db.items USING (id)"))
          .containsExactly("two|Red");
    }
  }

  @Test
  void aWrongPasswordDoesNotShow() throws SQLException {
    String wrong = url.toString().replace(url.getUserInfo(), "nobody:p@ss/w0rd#");
    try (Tufa refused = Servers.tufa().set("source.db", wrong).build()) {
      assertThatThrownBy(() -> Servers.rows(refused, "SELECT * FROM db.items"))
          .hasMessageContaining("authentication failed")
          .satisfies(e -> assertThat(Throwables.getStackTraceAsString(e)).doesNotContain("w0rd"));
    }
  }
}
