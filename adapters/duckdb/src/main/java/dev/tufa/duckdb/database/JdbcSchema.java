package dev.tufa.duckdb.database;

import com.google.common.base.Suppliers;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.Table;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** The tables and views in a database's current schema. */
public final class JdbcSchema implements Supplier<List<Table>> {
  /** A tool that browses makes many calls in a row, and each lists the tables. */
  private static final Duration FRESH = Duration.ofSeconds(5);

  private final String name;
  private final DataSource source;
  private final Supplier<List<Table>> tables = Suppliers.memoizeWithExpiration(this::list, FRESH);

  /** Work on a borrowed connection. */
  interface Work<T> {
    T on(Connection connection) throws SQLException;
  }

  public JdbcSchema(String name, DataSource source) {
    this.name = name;
    this.source = source;
  }

  String name() {
    return name;
  }

  @Override
  public List<Table> get() {
    return tables.get();
  }

  <T> T use(Work<T> work) {
    try (Connection connection = source.getConnection()) {
      return work.on(connection);
    } catch (SQLException e) {
      throw new TufaException(
          ErrorCode.BAD_SOURCE,
          "Cannot read the database '%s' (%s). Check that it is running, and that its user may read the table."
              .formatted(name, e.getMessage()),
          e);
    }
  }

  private List<Table> list() {
    return use(
        connection -> {
          DatabaseMetaData metadata = connection.getMetaData();
          String schema = connection.getSchema();
          String quote = metadata.getIdentifierQuoteString().strip();
          List<Table> found = new ArrayList<>();
          try (ResultSet rows = metadata.getTables(connection.getCatalog(), schema, "%", null)) {
            while (rows.next()) {
              // A schema's name is taken as a pattern, which may match others.
              if ((schema == null || schema.equals(rows.getString("TABLE_SCHEM")))
                  && rows.getString("TABLE_TYPE").matches("(?!SYSTEM).*(TABLE|VIEW)")) {
                found.add(new JdbcTable(this, rows.getString("TABLE_NAME"), quote));
              }
            }
          }
          return found;
        });
  }
}
