package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The shapes of query that DBeaver, Metabase and Tableau send. The tools themselves do not run. */
@Tag("slow")
class ToolReplayTest extends ClientFixture {
  private static final List<String> PROBES =
      List.of(
          "SELECT * FROM (\n%s\n) \"Custom SQL Query\" WHERE (0=1)",
          "SELECT * FROM (\n%s\n) \"Custom SQL Query\" LIMIT 0",
          "SELECT * FROM (%s) z_q WHERE 1=0",
          "SELECT TRUE AS \"_\" FROM (%s) AS \"source\" WHERE 1 <> 1 LIMIT 0",
          "WITH \"source\" AS (%s) SELECT * FROM \"source\" WHERE 1 <> 1");

  private static final List<String> SEMANTIC =
      List.of(
          REFUNDS,
          "SELECT CLASSIFY(body INTO 'a', 'b') AS label, COUNT(*) FROM notes GROUP BY 1",
          "SELECT a.id FROM notes a JOIN notes b ON a.body MATCHES b.body",
          "SELECT SUMMARIZE(body) FROM notes",
          "SELECT CLUSTER(body), INFER('a number' FROM body AS INTEGER) FROM notes",
          "SELECT id FROM notes ORDER BY SCORE(body BY 'urgency') DESC LIMIT 2",
          "SELECT * FROM TABLE(ACQUIRE('countries', 'name VARCHAR'))");

  /** Checks lines that have a query, a bar and its rows. */
  private static void replay(Connection connection, String script) throws SQLException {
    for (String line : script.lines().toList()) {
      List<String> parts = Splitter.on(" | ").splitToList(line);
      assertThat(rows(connection, parts.get(0).replace("$QUERY", "\n" + REFUNDS + "\n")))
          .as(line)
          .isEqualTo(parts.get(1));
    }
  }

  @Test
  void probesAndPreparingAskNothing() throws SQLException {
    try (Connection connection = connect()) {
      for (String query : SEMANTIC) {
        try (PreparedStatement prepared = connection.prepareStatement(query)) {
          assertThat(prepared.getMetaData().getColumnCount()).isPositive();
        }
        for (String probe : PROBES) {
          assertThat(rows(connection, probe.formatted(query))).isEmpty();
          assertThat(llm.requests()).as(probe.formatted(query)).isZero();
        }
      }
    }
  }

  @Test
  void dbeaverBrowsesThenFiltersCountsAndScrollsForThePriceOfOneRun() throws SQLException {
    try (Connection connection = connect();
        Statement statement =
            connection.createStatement(
                ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)) {
      connection.setClientInfo("ApplicationName", "DBeaver");
      assertThat(column(connection.getMetaData().getCatalogs(), "TABLE_CAT")).isEmpty();
      connection.setSchema("OLD");
      assertThat(connection.getSchema()).isEqualTo("old");
      replay(connection, "SELECT n.id, m.id FROM notes n, main.notes AS m WHERE m.id = 2 | 9 2");
      connection.setSchema("main");
      assertThat(llm.requests()).isZero();

      statement.setMaxRows(200);
      assertThat(column(statement.executeQuery(REFUNDS), "id")).containsExactly("1", "3");
      int paid = llm.requests();
      statement.setMaxRows(400);
      assertThat(column(statement.executeQuery(REFUNDS), "id")).containsExactly("1", "3");
      replay(
          connection,
          """
          SELECT COUNT(*) FROM ($QUERY) dbvrcnt | 2
          SELECT * FROM ($QUERY) z_q WHERE id IN (3) ORDER BY body DESC | 3 one more refund
          """);
      assertThat(llm.requests()).isEqualTo(paid);
    }
  }

  @Test
  void metabaseSyncsAndWrapsASavedQuestion() throws SQLException {
    try (Connection connection = connect()) {
      connection.setReadOnly(true);
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_UNCOMMITTED);
      connection.setHoldability(ResultSet.CLOSE_CURSORS_AT_COMMIT);
      replay(
          connection,
          """
          SELECT 1 | 1
          SELECT "source"."substring1" AS "substring1" FROM (SELECT SUBSTRING("main"."notes"."body", 1, 3) AS "substring1" FROM "main"."notes") AS "source" LIMIT 10000 | a r; tha; one
          SELECT "main"."notes"."id" AS "id" FROM "main"."notes" GROUP BY "main"."notes"."id" ORDER BY "main"."notes"."id" ASC LIMIT 1000 | 1; 2; 3
          SELECT CAST(DATE_TRUNC('month', "main"."notes"."sent") AS date) AS "sent", COUNT(*) AS "count" FROM "main"."notes" GROUP BY CAST(DATE_TRUNC('month', "main"."notes"."sent") AS date) ORDER BY CAST(DATE_TRUNC('month', "main"."notes"."sent") AS date) ASC | 2026-01-01 1; 2026-02-01 1; null 1
          """);
      assertThat(llm.requests()).isZero();
      String question =
          "-- Metabase:: userID: 1 queryType: MBQL\nSELECT COUNT(*) AS \"count\" FROM ("
              + REFUNDS
              + ") AS \"source\"";
      assertThat(rows(connection, question)).isEqualTo("2");
    }
  }

  @Test
  void tableauTriesTheDialectAndWrapsCustomSql() throws SQLException {
    try (Connection connection = connect()) {
      for (String refused :
          List.of(
              "CREATE LOCAL TEMPORARY TABLE \"XT_Connect\" (\"COL\" INTEGER) ON COMMIT PRESERVE ROWS",
              "SELECT * INTO \"XT_Connect\" FROM (SELECT 1 AS COL) \"probe\"",
              "DROP TABLE \"XT_Connect\"")) {
        assertThatThrownBy(() -> rows(connection, refused))
            .isInstanceOfSatisfying(
                SQLException.class, e -> assertThat(e.getSQLState()).doesNotMatch("08.*|XX000"));
      }
      replay(
          connection,
          """
          SELECT "SUBCOL" AS "COL" FROM (SELECT 1 AS "SUBCOL") "SUBQUERY" GROUP BY 1 | 1
          SELECT SUM(1) AS "cnt:notes:ok" FROM "main"."notes" "notes" HAVING (COUNT(1) > 0) | 3
          SELECT 1 AS "one" FROM "main"."notes" "notes" HAVING (COUNT(1) > 0) | 1
          SELECT {fn YEAR("notes"."sent")} AS "yr:sent:ok" FROM "notes" WHERE CAST("sent" AS TIMESTAMP) >= {ts '2026-02-01 00:00:00'} GROUP BY {fn YEAR("notes"."sent")} | 2026
          """);
      assertThat(llm.requests()).isZero();
      replay(
          connection,
          "SELECT SUM(\"Custom SQL Query\".\"id\") AS \"sum:id:ok\" FROM ($QUERY) \"Custom SQL Query\" HAVING (COUNT(1) > 0) | 4");
    }
  }

  @Test
  void escapesMeanWhatJdbcSays() throws SQLException {
    try (Connection connection = connect()) {
      replay(
          connection,
          """
          SELECT {fn CONCAT('a', NULL)}, {fn LENGTH('ab  ')}, {fn LOCATE('c', 'abc')}, {fn CHAR(65)}, {fn UCASE({fn LEFT('abc', 2)})} | null 2 3 A AB
          SELECT {fn LOG({fn EXP(2)})}, {fn TRUNCATE(1.29, 1)}, {fn MOD(7, 4)}, {fn CONVERT('12', SQL_BIGINT)} + 1, {fn IFNULL(NULL, 1)} | 2 1.2 3 13 1
          SELECT {fn DAYOFWEEK({d '2026-01-04'})}, {fn TIMESTAMPADD(SQL_TSI_DAY, 2, {d '2026-01-31'})} | 1 2026-02-02 00:00:00
          SELECT {fn TIMESTAMPDIFF(SQL_TSI_MONTH, {d '2026-01-15'}, {d '2026-03-14'})}, {fn CURDATE()} = CURRENT_DATE | 1 true
          SELECT {fn SUBSTRING('abc', 2, 1)} | b
          """);
    }
  }

  @Test
  void everyListedEscapeIsKnown() throws SQLException {
    List<String> operands =
        List.of(
            "",
            "1",
            "'a'",
            "1, 1",
            "'a', 1",
            "'a', 'a'",
            "{ts '2026-01-04 01:02:03'}",
            "'a', 'a', 'a'",
            "1, SQL_BIGINT",
            "SQL_TSI_DAY, 1, {d '2026-01-04'}",
            "SQL_TSI_DAY, {d '2026-01-04'}, {d '2026-01-04'}");
    try (Connection connection = connect()) {
      DatabaseMetaData catalog = connection.getMetaData();
      String names =
          String.join(
              ",",
              catalog.getNumericFunctions(),
              catalog.getStringFunctions(),
              catalog.getTimeDateFunctions(),
              catalog.getSystemFunctions());
      assertThat(Splitter.on(',').split(names))
          .allMatch(
              name ->
                  operands.stream()
                      .anyMatch(
                          given -> runs(connection, "SELECT {fn %s(%s)}".formatted(name, given))));
    }
  }

  private static boolean runs(Connection connection, String sql) {
    try {
      return !rows(connection, sql).isEmpty();
    } catch (SQLException e) {
      assertThat(e.getSQLState()).as(sql + e).isNotEqualTo("XX000");
      return false;
    }
  }
}
