package dev.tufa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DescriptionsTest extends CatalogFixture {
  @BeforeEach
  void writeNotes() throws IOException {
    write("notes.csv", "id,Text\n1,late parcel\n2,wrong bill\n");
  }

  private List<String> remarks() throws SQLException {
    try (Tufa tufa = builder().source(data()).build();
        Connection connection = tufa.dataSource().getConnection()) {
      List<String> remarks = new ArrayList<>();
      for (ResultSet rows :
          List.of(
              connection.getMetaData().getTables(null, "main", "%", null),
              connection.getMetaData().getColumns(null, "main", "%", "%"))) {
        while (rows.next()) {
          remarks.add(rows.getString("REMARKS"));
        }
      }
      return remarks;
    }
  }

  @Test
  void commentsOutlastTheConnectionAndChangesToTheFile() throws Exception {
    run(
        "COMMENT ON TABLE NOTES IS 'It''s mail'",
        "COMMENT ON COLUMN main.notes.text IS '\"); DROP --'");
    write("notes.csv", "id,Text\n3,other\n");
    assertThat(remarks()).containsExactly("It's mail", null, "\"); DROP --");
    assertThat(run("SHOW TABLES", "DESCRIBE notes"))
        .containsExactly(
            "main|notes|table|It's mail", "id|BIGINT|null", "Text|VARCHAR|\"); DROP --");
    run("COMMENT ON TABLE notes IS NULL", "COMMENT ON COLUMN notes.text IS ''");
    assertThat(remarks()).containsOnlyNulls();
  }

  @Test
  void aCommentMayBeAParameter() throws Exception {
    try (Tufa tufa = builder().source(data()).build();
        Connection connection = tufa.dataSource().getConnection();
        PreparedStatement comment = connection.prepareStatement("COMMENT ON TABLE notes IS ?")) {
      comment.setString(1, "Mail");
      comment.executeUpdate();
    }
    assertThat(remarks()).first().isEqualTo("Mail");
  }

  @Test
  void aCommentBelongsToTheFileAndNotToItsName() throws Exception {
    Path other = write("old/notes.csv", "id\n1\n");
    run("COMMENT ON TABLE notes IS 'Mail'");
    assertThat(run(builder().source(other), "SHOW TABLES"))
        .containsExactly("main|notes|table|null");
    assertThat(run(builder().source("mail", data().resolve("notes.csv")), "SHOW TABLES"))
        .containsExactly("main|mail|table|Mail");
  }

  @Test
  void replacingKeepsACommentAndDroppingDeletesIt() throws Exception {
    String ask = "SELECT description FROM tufa.tables WHERE table_name = 'v'";
    assertThat(
            run(
                "CREATE VIEW v AS SELECT 1",
                "COMMENT ON VIEW v IS 'One'",
                "CREATE OR REPLACE VIEW v AS SELECT 2",
                ask,
                "DROP VIEW v",
                "CREATE VIEW v AS SELECT 3",
                ask))
        .containsExactly("One", "null");
  }

  @Test
  void listingMakesNoStoreAndSurvivesABrokenFile() throws Exception {
    write("broken.parquet", "nothing of the kind");
    assertThat(remarks()).hasSize(4);
    assertThat(
            run(
                "SHOW TABLES",
                "DESC notes",
                "SELECT table_name, description FROM tufa.tables",
                "SELECT column_name, data_type, description FROM tufa.columns",
                "SELECT * FROM tufa.joins LIMIT 0"))
        .hasSize(8);
    assertThat(run("EXPLAIN SELECT * FROM notes")).isNotEmpty();
    assertThat(store()).doesNotExist();
    assertThat(run("SELECT table_name, row_count, error LIKE 'Cannot read%' FROM tufa.tables"))
        .containsExactly("broken|null|true", "notes|2|null");
    assertThatThrownBy(
            () -> run("SELECT column_name FROM tufa.columns WHERE table_name = 'broken'"))
        .hasMessageContaining("Cannot read");
  }

  @Test
  void aLaterFormatIsRefusedButHidesNoTable() throws Exception {
    run("COMMENT ON TABLE notes IS 'Mail'");
    try (Connection file =
            DriverManager.getConnection("jdbc:sqlite:" + store().resolve("catalog.sqlite"));
        var statement = file.createStatement()) {
      statement.execute("PRAGMA user_version = 2");
    }
    assertThatThrownBy(() -> run("COMMENT ON TABLE notes IS 'Post'"))
        .hasMessageContaining("has format 2");
    assertThat(run("SHOW TABLES")).containsExactly("main|notes|table|null");
  }

  @Test
  void theModelDescribesOnlyWhatNoPersonHas() throws Exception {
    run("COMMENT ON COLUMN notes.id IS 'Mine'");
    assertThat(run("COMMENT ON TABLE notes BY LLM"))
        .containsExactly("null|A guess.", "Text|A guess.");
    assertThat(shown)
        .hasSize(2)
        .anyMatch(text -> text.contains("late parcel") && text.contains("wrong bill"));
    assertThat(remarks())
        .containsExactly("A guess. (written by a model)", "Mine", "A guess. (written by a model)");
    assertThat(run("COMMENT ON TABLE notes BY LLM", "COMMENT ON COLUMN notes.id BY LLM"))
        .hasSize(2);
    assertThat(shown).hasSize(2);
    assertThat(
            run(
                "COMMENT ON TABLE notes IS 'Mail'",
                "SELECT description, described_by FROM tufa.tables",
                "SELECT description, described_by FROM tufa.columns"))
        .containsExactly("Mail|person", "Mine|person", "A guess.|model");
  }

  @Test
  void theModelKeepsToTheBudget() throws Exception {
    assertThatThrownBy(() -> run("SET budget = 10", "COMMENT ON TABLE notes BY LLM"))
        .hasMessageContaining("budget");
    assertThat(shown).isEmpty();
    assertThat(remarks()).containsOnlyNulls();
  }

  @Test
  void searchReadsNamesDescriptionsAndValues() throws Exception {
    write("staff.csv", "homeTown,x\nLeeds,1\nYork,2\n");
    run("COMMENT ON COLUMN staff.x IS 'Yearly salary'");
    String search =
        "SELECT column_name FROM tufa.columns ORDER BY SIMILARITY(summary, '%s') DESC LIMIT 1";
    assertThat(
            run(search.formatted("salary"), search.formatted("town"), search.formatted("parcel")))
        .containsExactly("x", "homeTown", "Text");
    assertThat(shown).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
      COMMENT ON TABLE ntoes IS 'a'         # Did you mean 'notes'?
      COMMENT ON COLUMN notes.txet IS 'a'   # Did you mean 'Text'?
      COMMENT ON COLUMN id IS 'a'           # COLUMN table.name
      COMMENT ON TABLE notes IS 1           # IS NULL or BY LLM
      COMMENT ON TABLE tufa.queries BY LLM  # takes no comments
      SHOW COLUMNS                          # write SHOW TABLES
      DESCRIBE SELECT 1                     # a table's name
      """)
  void aMistakeNamesItsCure(String sql, String cure) {
    assertThatThrownBy(() -> run(sql)).hasMessageContaining(cure);
  }
}
