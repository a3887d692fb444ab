package dev.tufa;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;

class DatabaseCatalogTest extends CatalogFixture {
  private DataSource database(String name) throws SQLException {
    var database = new JdbcDataSource();
    database.setURL("jdbc:h2:" + root.resolve(name) + ";DB_CLOSE_DELAY=0");
    try (Connection connection = database.getConnection();
        var statement = connection.createStatement()) {
      statement.execute(
          """
          CREATE TABLE leads AS SELECT x AS id, 'n' AS note FROM SYSTEM_RANGE(1, 40);
          COMMENT ON TABLE leads IS 'Theirs';
          CREATE SCHEMA old;
          CREATE TABLE old.leads (id INT)""");
    }
    return database;
  }

  @Test
  void aCommentBelongsToOneDatabaseAndOutranksItsOwn() throws Exception {
    DataSource one = database("one");
    String ask = "SELECT description, described_by FROM tufa.tables WHERE table_schema = 'crm'";
    assertThat(
            run(
                builder().source("crm", one),
                "COMMENT ON TABLE crm.leads BY LLM",
                ask,
                "COMMENT ON TABLE crm.leads IS 'Mine'",
                "COMMENT ON COLUMN crm.old.leads.id IS 'Gone'",
                "DESCRIBE crm.old.leads"))
        .containsExactly("ID|A guess.", "NOTE|A guess.", "Theirs|source", "ID|INTEGER|Gone");
    assertThat(run(builder().source("crm", database("other")), ask))
        .containsExactly("Theirs|source");
    assertThat(run(builder().source("crm", one), ask, "COMMENT ON TABLE crm.leads IS NULL", ask))
        .containsExactly("Mine|person", "Theirs|source");
  }

  @Test
  void aFileJoinsToADatabaseWhoseProfileFollowsWhatIsSaved() throws Exception {
    write("calls.csv", "who", 50, row -> "lead-%04d".formatted(row));
    String size = "SELECT row_count FROM tufa.tables WHERE table_name = 'leads'";
    assertThat(
            run(
                builder()
                    .source(data())
                    .source("crm", root.resolve("crm.sqlite"))
                    .set("writable", "crm"),
                "CREATE TABLE crm.leads AS SELECT * FROM UNNEST(range(1, 41)) t(id)",
                "SELECT right_schema, right_column, match_share FROM tufa.joins WHERE left_table = 'calls'",
                size,
                "CREATE OR REPLACE TABLE crm.leads AS SELECT id FROM crm.leads LIMIT 3",
                size))
        .containsExactly("40|crm.leads", "crm|id|0.8", "40", "3|crm.leads", "3");
  }
}
