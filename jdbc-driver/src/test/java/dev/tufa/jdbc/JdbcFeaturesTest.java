package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Array;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class JdbcFeaturesTest extends ClientFixture {
  private static final String ENDLESS =
      "SELECT SUM(hash(a.range + b.range + c.range)) FROM range(20000) a, range(20000) b, range(20000) c";

  @Test
  void listsTypesAndFunctions() throws SQLException {
    try (Connection connection = connect()) {
      DatabaseMetaData catalog = connection.getMetaData();
      assertThat(column(catalog.getFunctions(null, null, "S%"), "FUNCTION_NAME"))
          .contains("score", "sum", "sqrt")
          .isSorted();
      assertThat(column(catalog.getFunctionColumns(null, null, "SCORE", null), "TYPE_NAME"))
          .containsExactly("DOUBLE", "VARCHAR", "VARCHAR");
      assertThat(
              column(catalog.getFunctionColumns(null, null, "ai_classify", "labels"), "DATA_TYPE"))
          .containsExactly(String.valueOf(Types.ARRAY));
      assertThat(catalog.isReadOnly()).isFalse();
      assertThat(column(catalog.getTypeInfo(), "DATA_TYPE")).map(Integer::valueOf).isSorted();
      for (String type : column(catalog.getTypeInfo(), "TYPE_NAME")) {
        if (!type.matches("ARRAY|STRUCT|MAP")) {
          assertThat(Result.of(connection, "SELECT CAST(NULL AS " + type + ")").types().get(0))
              .startsWith(type + ".");
        }
      }
      assertThat(catalog.supportsSubqueriesInQuantifieds()).isTrue();
      assertThat(rows(connection, "SELECT id FROM notes WHERE id >= ALL (SELECT id FROM notes)"))
          .isEqualTo("3");
    }
  }

  @Test
  void parametersHaveTheTypesOfTheirPlaces() throws SQLException {
    String sql =
        "SELECT ?, CAST(? AS DECIMAL(5,2)) FROM notes WHERE ? < sent AND id IN (?, 7) AND body LIKE ? AND body MEANS ? LIMIT ?";
    try (Connection connection = connect();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      ParameterMetaData parameters = statement.getParameterMetaData();
      List<String> types = new ArrayList<>();
      for (int i = 1; i <= parameters.getParameterCount(); i++) {
        types.add(parameters.getParameterTypeName(i));
      }
      assertThat(types)
          .containsExactly("ANY", "DECIMAL(5,2)", "DATE", "BIGINT", "VARCHAR", "VARCHAR", "BIGINT");
      assertThat(parameters.getParameterType(3)).isEqualTo(Types.DATE);
      assertThat(parameters.getScale(2)).isEqualTo(2);
    }
  }

  @Test
  void arraysAndStructsNest() throws SQLException {
    String sql =
"""
SELECT CAST('[{"sent": "2026-01-04", "ids": [1, null]}]'::JSON AS ROW(sent DATE, ids INTEGER ARRAY) ARRAY),
  ARRAY['a', 'b'], map(ARRAY[1], ARRAY[2])""";
    try (Connection connection = connect();
        ResultSet row = connection.createStatement().executeQuery(sql)) {
      row.next();
      Object[] fields = ((Struct[]) row.getArray(1).getArray())[0].getAttributes();
      assertThat(fields[0]).isEqualTo(Date.valueOf("2026-01-04"));
      assertThat(((Array) fields[1]).getArray()).isEqualTo(new Integer[] {1, null});
      assertThat(((Array) row.getObject(2)).getBaseType()).isEqualTo(Types.VARCHAR);
      assertThat(column(row.getArray(2).getResultSet(2, 5), "VALUE")).containsExactly("b");
      assertThat(row.getObject(2, String[].class)).containsExactly("a", "b");
      assertThat(row.getObject(3)).isEqualTo(Map.of(1, 2));
    }
  }

  @Test
  void arraysAreParameters() throws SQLException {
    try (Connection connection = connect()) {
      for (String condition :
          List.of("id = ANY(?)", "list_contains(?, id)", "id IN (SELECT * FROM UNNEST(?))")) {
        try (PreparedStatement statement =
            connection.prepareStatement(
                "SELECT id FROM notes WHERE " + condition + " ORDER BY id")) {
          statement.setArray(1, connection.createArrayOf("bigint", new Long[] {1L, 3L, null}));
          assertThat(column(statement.executeQuery(), "id")).containsExactly("1", "3");
          statement.setObject(1, new int[] {2});
          assertThat(column(statement.executeQuery(), "id")).containsExactly("2");
          statement.setObject(1, List.of());
          assertThat(column(statement.executeQuery(), "id")).isEmpty();
        }
      }
      try (PreparedStatement statement =
          connection.prepareStatement("SELECT id FROM notes WHERE body = ANY(?)")) {
        statement.setObject(1, new String[] {"thanks", "it's"});
        assertThat(column(statement.executeQuery(), "id")).containsExactly("2");
        statement.setObject(1, List.of());
        assertThat(column(statement.executeQuery(), "id")).isEmpty();
      }
      assertThat(rows(connection, "SELECT 2 = ANY(ARRAY[1, NULL]), 2 <> ALL(ARRAY[1, 3])"))
          .isEqualTo("null true");
    }
  }

  @Test
  void aBatchStopsAtAQueryBeforePayingForIt() throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.addBatch("SET recall = 0.5");
      statement.addBatch(REFUNDS);
      assertThatThrownBy(statement::executeBatch)
          .isInstanceOfSatisfying(
              BatchUpdateException.class, e -> assertThat(e.getUpdateCounts()).containsExactly(0));
      assertThat(statement.executeBatch()).isEmpty();
      assertThat(llm.requests()).isZero();
    }
  }

  @Test
  void aBatchTeaches() throws SQLException {
    try (Connection connection = connect();
        PreparedStatement teach =
            connection.prepareStatement(
                "TEACH body MEANS 'asks for a refund' AS ? FROM notes WHERE id <= ? AND id >= ?")) {
      for (List<?> lesson : List.of(List.of(false, 1, 1), List.of(true, 3, 2))) {
        for (int i = 0; i < lesson.size(); i++) {
          teach.setObject(i + 1, lesson.get(i));
        }
        teach.addBatch();
      }
      assertThat(teach.executeBatch()).containsExactly(1, 2);
      assertThat(column(connection.createStatement().executeQuery(REFUNDS), "id"))
          .containsExactly("2", "3");
    }
  }

  @Test
  void timeLimitStopsTheEngine() throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> statement.executeQuery(ENDLESS))
          .isInstanceOf(SQLTimeoutException.class);
      assertThat(rows(connection, "SELECT 1")).isEqualTo("1");
    }
  }

  @Test
  void cancelStopsARequestInFlight() throws Exception {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      CompletableFuture<Void> waiting = llm.hang();
      var running = new FutureTask<>(() -> statement.executeQuery(REFUNDS));
      new Thread(running).start();
      waiting.get();
      statement.cancel();
      assertThatThrownBy(running::get).cause().hasFieldOrPropertyWithValue("SQLState", "57014");
    }
  }
}
