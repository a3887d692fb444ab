package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.JDBCType;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLType;
import java.sql.Statement;
import java.sql.Struct;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** Calls every method of JDBC, well and badly, on open and closed objects. */
class EveryMethodTest extends ClientFixture {
  private static final String QUERY =
      "SELECT ARRAY[id] AS a, CAST(json_object('n', id) AS ROW(n BIGINT)) AS s, body FROM notes";

  private final Set<String> faults = new TreeSet<>();

  @Test
  void noneEndsInAnythingButSqlException() throws Exception {
    try (Connection connection = connect()) {
      DatabaseMetaData catalog = connection.getMetaData();
      tryAll(Statement.class, connection.createStatement());
      PreparedStatement prepared = connection.prepareStatement("SELECT ?");
      tryAll(ParameterMetaData.class, prepared.getParameterMetaData());
      tryAll(ResultSetMetaData.class, prepared.getMetaData());
      tryAll(PreparedStatement.class, prepared);
      ResultSet rows = connection.createStatement().executeQuery(QUERY);
      rows.next();
      tryAll(Array.class, rows.getArray(1));
      tryAll(Struct.class, (Struct) rows.getObject(2));
      tryAll(ResultSet.class, rows);
      ResultSet tables = catalog.getTables(null, null, null, null);
      tables.next();
      tryAll(ResultSet.class, tables);
      tryAll(DatabaseMetaData.class, catalog);
      tryAll(Connection.class, connection);
      tryAll(DatabaseMetaData.class, catalog);
    }
    tryAll(Driver.class, new TufaDriver());
    tryAll(DataSource.class, new TufaDataSource());
    assertThat(faults).isEmpty();
  }

  private <T> void tryAll(Class<T> type, T target) throws Exception {
    // The JDK's own helpers for quoting are specified to refuse null with a NullPointerException.
    List<Method> methods =
        Stream.of(type.getMethods())
            .filter(method -> !Modifier.isStatic(method.getModifiers()))
            .filter(method -> !method.getName().matches("enquote.*|isSimpleIdentifier"))
            .sorted(Comparator.comparing(Method::toString))
            .toList();
    for (Method method : methods) {
      if (!method.getName().matches("close|abort|next|closeOnCompletion")) {
        call(target, method);
      }
    }
    if (target instanceof AutoCloseable open && type != ParameterMetaData.class) {
      open.close();
      for (Method method : methods) {
        call(target, method);
      }
    }
  }

  private void call(Object target, Method method) throws IllegalAccessException {
    for (int number : new int[] {1, 3, 0, -1, Integer.MAX_VALUE}) {
      Object[] arguments =
          Stream.of(method.getParameterTypes()).map(type -> sample(type, number)).toArray();
      try {
        method.invoke(target, arguments);
      } catch (InvocationTargetException e) {
        if (!(e.getCause() instanceof SQLException refusal)
            || "XX000".equals(refusal.getSQLState())
            || (refusal.getSQLState() == null
                && !(refusal instanceof SQLFeatureNotSupportedException))) {
          faults.add(method + " with " + number + ": " + e.getCause());
        }
      }
      if (arguments.length == 0) {
        return;
      }
    }
  }

  /** With 1 every argument is a sound one; with the other numbers, objects are null. */
  private static Object sample(Class<?> type, int number) {
    if (type.isPrimitive()) {
      return Map.<Class<?>, Object>of(
              boolean.class, number == 1, byte.class, (byte) number, short.class, (short) number)
          .getOrDefault(type, number);
    } else if (number != 1) {
      return null;
    } else if (type.isArray()) {
      return java.lang.reflect.Array.newInstance(type.getComponentType(), 1);
    }
    return Map.<Class<?>, Object>of(
            String.class,
            "body",
            Object.class,
            "body",
            Class.class,
            String.class,
            Map.class,
            Map.of(),
            Properties.class,
            new Properties(),
            Reader.class,
            new StringReader("a"),
            InputStream.class,
            new ByteArrayInputStream(new byte[1]),
            SQLType.class,
            JDBCType.VARCHAR)
        .get(type);
  }
}
