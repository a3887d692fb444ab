package dev.tufa.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;
import schemacrawler.schema.Catalog;
import schemacrawler.schema.Table;
import schemacrawler.schemacrawler.LimitOptionsBuilder;
import schemacrawler.schemacrawler.LoadOptionsBuilder;
import schemacrawler.schemacrawler.SchemaCrawlerOptionsBuilder;
import schemacrawler.schemacrawler.SchemaInfoLevelBuilder;
import schemacrawler.tools.utility.SchemaCrawlerUtility;
import sqlline.SqlLine;
import us.fatehi.utility.datasource.DatabaseConnectionSources;

/** Drives the driver with libraries and tools as their makers ship them. */
class RealClientsTest extends ClientFixture {
  /** Held here, as the JDK forgets the level of a logger that nobody refers to. */
  private static final List<Logger> TALKATIVE =
      Stream.of("schemacrawler", "us.fatehi").map(Logger::getLogger).toList();

  @BeforeAll
  static void quiet() {
    TALKATIVE.forEach(logger -> logger.setLevel(Level.WARNING));
  }

  record Note(long id, String body, LocalDate sent) {}

  private HikariDataSource pool() {
    var config = new HikariConfig();
    config.setDataSourceClassName("dev.tufa.jdbc.TufaDataSource");
    config.addDataSourceProperty("url", url);
    config.setMaximumPoolSize(1);
    return new HikariDataSource(config);
  }

  @Test
  void sqllineBrowsesAndQueries(@TempDir Path home) throws IOException {
    Path script =
        Files.writeString(
            home.resolve("script.sql"),
            "!tables\n!columns notes\n!primarykeys notes\n!typeinfo\n!dbinfo\nSET recall = 0.9;\n"
                + REFUNDS
                + ";\nSELECT ARRAY[1, 2] AS list;\n");
    var output = new ByteArrayOutputStream();
    var sqlline = new SqlLine();
    sqlline.setOutputStream(output);
    sqlline.setErrorStream(output);
    String[] arguments = {
      "-u",
      url,
      "-n",
      "",
      "-p",
      "",
      "--outputformat=csv",
      "--historyFile=" + home.resolve("history"),
      "--run=" + script
    };
    SqlLine.Status status = sqlline.begin(arguments, new ByteArrayInputStream(new byte[0]), false);
    assertThat(output.toString(UTF_8))
        .contains(
            "'main','notes','TABLE'",
            "'sent','91','DATE'",
            "'3','one more refund'",
            "3 judgments",
            "'[1, 2]'")
        .doesNotContain("Exception");
    assertThat(status).isEqualTo(SqlLine.Status.OK);
  }

  @Test
  void hikariKeepsItsConnectionAndTheNextBorrowerHearsOfSet() throws SQLException {
    try (HikariDataSource pool = pool()) {
      TufaConnection first;
      try (Connection connection = pool.getConnection();
          Statement statement = connection.createStatement()) {
        first = connection.unwrap(TufaConnection.class);
        statement.execute("SET recall = 0.5");
        assertThatThrownBy(() -> statement.execute("SELECT nothing"))
            .isInstanceOf(SQLException.class);
        assertThatThrownBy(connection::setSavepoint).isInstanceOf(SQLException.class);
      }
      try (Connection connection = pool.getConnection();
          Statement statement = connection.createStatement()) {
        assertThat(connection.unwrap(TufaConnection.class)).isSameAs(first);
        statement.execute(REFUNDS);
        SQLWarning warning = statement.getWarnings();
        assertThat(warning.getSQLState()).isEqualTo("01T01");
        assertThat(warning.getMessage()).contains("recall = 0.5");
        statement.execute("RESET ALL");
        statement.execute(REFUNDS);
        assertThat(statement.getWarnings().getSQLState()).isEqualTo("01T00");
      }
    }
  }

  @Test
  void hikariUndoesSetIfItMarksRequests() throws SQLException {
    var config = new HikariConfig();
    config.setJdbcUrl(url);
    config.setMaximumPoolSize(1);
    config.setConnectionInitSql("SET recall = 0.8");
    String flag = "com.zaxxer.hikari.enableRequestBoundaries";
    System.setProperty(flag, "true");
    try (var pool = new HikariDataSource(config)) {
      try (Connection connection = pool.getConnection();
          Statement statement = connection.createStatement()) {
        statement.execute("SET recall = 0.5");
        connection.setSchema("old");
      }
      try (Connection connection = pool.getConnection()) {
        assertThat(
                rows(
                    connection,
                    "SELECT value FROM tufa.settings WHERE name IN ('recall', 'schema')"))
            .isEqualTo("0.8; main");
      }
    } finally {
      System.clearProperty(flag);
    }
  }

  @Test
  void springQueriesInTransactions() {
    try (HikariDataSource pool = pool()) {
      var jdbc = new JdbcTemplate(pool);
      var transaction = new TransactionTemplate(new JdbcTransactionManager(pool));
      transaction.setReadOnly(true);
      transaction.setIsolationLevel(TransactionDefinition.ISOLATION_SERIALIZABLE);
      transaction.setTimeout(60);
      List<Note> notes =
          transaction.execute(
              status ->
                  jdbc.query(
                      "SELECT * FROM notes WHERE body MEANS ? AND (? IS NULL OR id = 0)",
                      new DataClassRowMapper<>(Note.class),
                      "asks for a refund",
                      null));
      assertThat(notes)
          .containsExactly(
              new Note(1, "a refund", LocalDate.of(2026, 1, 4)),
              new Note(3, "one more refund", null));
      assertThatThrownBy(
              () -> transaction.executeWithoutResult(status -> jdbc.execute("SELECT nothing")))
          .isInstanceOf(BadSqlGrammarException.class);
      assertThat(
              new NamedParameterJdbcTemplate(jdbc)
                  .queryForList(
                      "SELECT sent FROM notes WHERE id IN (:ids) AND sent > :day",
                      Map.of("ids", List.of(1, 2), "day", LocalDate.of(2026, 2, 1)),
                      LocalDate.class))
          .containsExactly(LocalDate.of(2026, 2, 5));
    }
  }

  @Test
  void jooqBuildsQueriesAndReadsTheCatalog() throws SQLException {
    System.setProperty("org.jooq.no-logo", "true");
    System.setProperty("org.jooq.no-tips", "true");
    try (Connection connection = connect()) {
      for (SQLDialect dialect : List.of(SQLDialect.DEFAULT, SQLDialect.DUCKDB)) {
        DSLContext jooq = DSL.using(connection, dialect);
        var id = DSL.field(DSL.name("id"), Long.class);
        assertThat(
                jooq.select(id)
                    .from(DSL.table(DSL.name("main", "notes")))
                    .where(
                        DSL.condition(
                            "{0} MEANS {1}", DSL.name("body"), DSL.val("asks for a refund")))
                    .and(id.ge(1L))
                    .orderBy(id.desc())
                    .limit(1)
                    .offset(1)
                    .fetch(id))
            .containsExactly(1L);
      }
      DSLContext jooq = DSL.using(connection, SQLDialect.DEFAULT);
      assertThat(jooq.fetch("SELECT sent FROM notes").get(0).get(0, LocalDate.class))
          .isEqualTo("2026-01-04");
      assertThat(jooq.meta().getTables(DSL.name("main", "notes")).get(0).fields())
          .extracting(field -> field.getName() + " " + field.getType().getSimpleName())
          .containsExactly("id Long", "body String", "sent Date");
    }
  }

  @Test
  void schemaCrawlerReadsEverything() throws Exception {
    var options =
        SchemaCrawlerOptionsBuilder.newSchemaCrawlerOptions()
            .withLimitOptions(
                LimitOptionsBuilder.builder()
                    .tableTypes("TABLE", "SYSTEM TABLE")
                    .includeAllRoutines()
                    .toOptions())
            .withLoadOptions(
                LoadOptionsBuilder.builder()
                    .withSchemaInfoLevel(SchemaInfoLevelBuilder.maximum())
                    .toOptions());
    var source = new TufaDataSource();
    source.setUrl(url);
    try (var connections = DatabaseConnectionSources.fromDataSource(source)) {
      Catalog catalog = SchemaCrawlerUtility.getCatalog(connections, options);
      assertThat(catalog.getTables())
          .extracting(Table::getFullName)
          .contains("main.notes", "tufa.queries");
      Table notes =
          catalog.lookupTable(catalog.lookupSchema("main").orElseThrow(), "notes").orElseThrow();
      assertThat(notes.getColumns())
          .extracting(column -> column.getName() + " " + column.getColumnDataType().getName())
          .containsExactly("id BIGINT", "body VARCHAR", "sent DATE");
      assertThat(catalog.getTables(catalog.lookupSchema("tufa").orElseThrow()))
          .allMatch(
              table ->
                  table.hasRemarks()
                      && table.getColumns().stream().allMatch(column -> column.hasRemarks()));
      assertThat(llm.requests()).isZero();
    }
  }
}
