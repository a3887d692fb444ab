package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionTest {
  @TempDir Path folder;

  private Connection connect(String settings) throws SQLException {
    return new TufaDriver(Map.of("TUFA_STORE", folder.resolve(".store").toString()))
        .connect("jdbc:tufa:" + folder + settings, new Properties());
  }

  private static List<String> column(ResultSet rows, String name) throws SQLException {
    try (rows) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(name));
      }
      return values;
    }
  }

  @BeforeEach
  void writeTables() throws IOException {
    Files.writeString(folder.resolve("my_pets.csv"), "id,name\n1,cat\n2,dog\n3,eel\n");
    Files.writeString(folder.resolve("myxpets.csv"), "kind\nbird\n");
    Files.writeString(Files.createDirectory(folder.resolve("old")).resolve("t.csv"), "n\n1\n");
  }

  @Test
  void registersItself() throws SQLException {
    assertThat(DriverManager.getDriver("jdbc:tufa:")).isInstanceOf(TufaDriver.class);
    assertThat(new TufaDriver().connect("jdbc:other:", null)).isNull();
  }

  @Test
  void offersItsPropertiesWithChoicesAndNoSecrets() throws SQLException {
    Map<String, DriverPropertyInfo> properties =
        Maps.uniqueIndex(
            List.of(
                new TufaDriver().getPropertyInfo("jdbc:tufa:data;MODE=fast;llm_key=hunter2", null)),
            property -> property.name);
    assertThat(properties.get("mode").value).isEqualTo("fast");
    assertThat(properties.get("mode").choices).containsExactly("certified", "fast", "exact");
    assertThat(properties.get("budget").value).isEqualTo("5000000");
    assertThat(properties.get("budget").choices).isNull();
    assertThat(properties.get("llm_key").value).isNull();
  }

  @Test
  void listsTheEnvironmentsBudgetInPlaceOfTheDefault() throws SQLException {
    assertThat(new TufaDriver(Map.of("TUFA_BUDGET", "$1")).getPropertyInfo("jdbc:tufa:data", null))
        .filteredOn(property -> property.name.equals("budget"))
        .extracting(property -> property.value)
        .containsExactly("$1");
  }

  @Test
  void refusesWhatItWouldOtherwiseIgnore() throws SQLException {
    try (Connection connection = connect("")) {
      assertThatThrownBy(() -> connection.setSchema("olde"))
          .hasMessageContaining("main, old, tufa");
    }
    assertThatThrownBy(() -> connect(";llm_url=http://127.0.0.1:1"))
        .hasMessageContaining("llm=openai:MODEL");
  }

  @Test
  void listsSchemasTablesAndColumns() throws SQLException {
    try (Connection connection = connect("")) {
      DatabaseMetaData catalog = connection.getMetaData();
      assertThat(catalog.getDatabaseProductVersion()).matches("\\d+\\.\\d+.*");
      assertThat(column(catalog.getSchemas(), "TABLE_SCHEM"))
          .containsExactly("main", "old", "tufa");
      assertThat(column(catalog.getTableTypes(), "TABLE_TYPE"))
          .containsExactly("MATERIALIZED VIEW", "SYSTEM TABLE", "TABLE", "VIEW");
      assertThat(column(catalog.getTables(null, null, "%", null), "TABLE_NAME"))
          .containsExactly(
              "columns",
              "events",
              "failures",
              "joins",
              "memories",
              "queries",
              "settings",
              "tables",
              "my_pets",
              "myxpets",
              "t");
      assertThat(column(catalog.getTables(null, null, "%", new String[] {"TABLE"}), "TABLE_SCHEM"))
          .doesNotContain("tufa");
      assertThat(column(catalog.getColumns(null, "tufa", "queries", "%"), "COLUMN_NAME"))
          .contains("tokens", "recall");
      assertThat(folder.resolve(".store")).doesNotExist();
      assertThat(column(catalog.getColumns(null, "main", "MY\\_PETS", "%"), "COLUMN_NAME"))
          .containsExactly("id", "name");
      assertThat(column(catalog.getColumns(null, null, "my_pets", "%d"), "TYPE_NAME"))
          .containsExactly("BIGINT", "VARCHAR");
      assertThat(column(catalog.getPrimaryKeys(null, null, "t"), "COLUMN_NAME")).isEmpty();
    }
  }

  @Test
  void oneBrokenFileHidesNoOther() throws Exception {
    Files.writeString(folder.resolve("broken.parquet"), "not Parquet");
    try (Connection connection = connect("")) {
      DatabaseMetaData catalog = connection.getMetaData();
      assertThat(column(catalog.getColumns(null, "main", "%", "%"), "COLUMN_NAME")).hasSize(3);
      assertThatThrownBy(() -> catalog.getColumns(null, null, "broken", "%"))
          .isInstanceOf(SQLException.class)
          .hasMessageContaining("broken.parquet");
    }
  }

  @Test
  void hidesKeysAndIgnoresCredentials() throws SQLException {
    try (Connection connection =
        connect(
            ";llm=openai:any;LLM_KEY=hunter2;llm_url=http://127.0.0.1/hunter2;user=a;password=hunter2")) {
      assertThat(connection.getMetaData().getURL())
          .contains("LLM_KEY=***")
          .doesNotContain("hunter2");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"factory", "parserFactory", "model", "httpclient_impl"})
  void refusesPropertiesThatLoadClasses(String name) {
    var properties = new Properties();
    properties.setProperty(name, "java.lang.Object");
    assertThatThrownBy(() -> new TufaDriver(Map.of()).connect("jdbc:tufa:", properties))
        .isInstanceOf(SQLException.class)
        .hasMessageStartingWith("There is no setting '" + name + "'");
  }

  @Test
  void runsClassicalQueriesInATransactionWithoutAStore() throws SQLException {
    try (Connection connection = connect("");
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      statement.setMaxRows(2);
      assertThat(column(statement.executeQuery("SELECT * FROM my_pets"), "name"))
          .containsExactly("cat", "dog");
      assertThat((Throwable) statement.getWarnings()).isNull();
      connection.commit();
      connection.rollback();
      assertThat(statement.execute("SET mode = 'fast'")).isFalse();
      assertThat(statement.getUpdateCount()).isZero();
    }
    assertThat(folder.resolve(".store")).doesNotExist();
  }

  @Test
  void preparesDescribesAndRunsAgain() throws SQLException {
    try (Connection connection = connect("");
        PreparedStatement statement =
            connection.prepareStatement("SELECT name FROM my_pets WHERE id >= ?")) {
      assertThat(statement.getParameterMetaData().getParameterCount()).isOne();
      assertThat(statement.getMetaData().getColumnType(1)).isEqualTo(Types.VARCHAR);
      assertThatThrownBy(statement::executeQuery).hasMessageStartingWith("Parameter 1 has no");
      statement.setInt(1, 3);
      assertThat(column(statement.executeQuery(), "name")).containsExactly("eel");
      statement.setLong(1, 1);
      statement.setMaxRows(1);
      assertThat(column(statement.executeQuery(), "name")).containsExactly("cat");
      statement.setNull(1, Types.INTEGER);
      assertThat(column(statement.executeQuery(), "name")).isEmpty();
      statement.setCharacterStream(1, new StringReader("32"), 1);
      assertThat(column(statement.executeQuery(), "name")).containsExactly("eel");
      assertThatThrownBy(() -> statement.setObject(1, "two", Types.INTEGER))
          .hasMessageContaining("INTEGER");
      assertThatThrownBy(statement::executeQuery).hasMessageStartingWith("Parameter 1 has no");
    }
  }

  @ParameterizedTest
  @CsvSource({"SELECT FROM WHERE, 42601", "SELECT nmae FROM my_pets, 42000"})
  void failuresKeepTheirMessageAndState(String sql, String state) throws SQLException {
    try (Connection connection = connect("");
        Statement statement = connection.createStatement()) {
      for (Callable<?> call :
          List.<Callable<?>>of(
              () -> statement.executeQuery(sql), () -> connection.prepareStatement(sql))) {
        assertThatThrownBy(call::call)
            .isInstanceOfSatisfying(
                SQLSyntaxErrorException.class,
                e -> {
                  assertThat(e.getSQLState()).isEqualTo(state);
                  assertThat(e.getMessage()).isEqualTo(e.getCause().getMessage()).contains("^");
                });
      }
    }
  }

  @Test
  void resultsStreamSideBySideAndCloseWithTheConnection() throws SQLException {
    ResultSet first;
    try (Connection connection = connect("")) {
      first = connection.createStatement().executeQuery("SELECT name FROM my_pets");
      assertThat(first.next()).isTrue();
      assertThat(column(connection.createStatement().executeQuery("SELECT n FROM old.t"), "n"))
          .containsExactly("1");
      assertThat(first.next()).isTrue();
      assertThat(first.getString(1)).isEqualTo("dog");
    }
    assertThat(first.isClosed()).isTrue();
  }
}
