package dev.tufa.duckdb.database.jdbc;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.Names;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.database.ForeignDatabase;
import dev.tufa.duckdb.database.Kinds;
import dev.tufa.duckdb.database.TableName;
import dev.tufa.duckdb.database.dialect.Listed;
import dev.tufa.duckdb.database.dialect.Storage;
import dev.tufa.planner.engine.SavedView;
import dev.tufa.planner.engine.Shelf;
import dev.tufa.planner.engine.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables and views of a JDBC database, in all the schemas that its user sees. */
public final class JdbcDatabase extends ForeignDatabase {
  private final Connections connections;

  /** What was seen in the columns that declare no exact type, by table and then by column. */
  private final Map<String, Map<String, Kinds>> learnt = new ConcurrentHashMap<>();

  public JdbcDatabase(String name, Connections connections) {
    super(name);
    this.connections = connections;
  }

  Connections connections() {
    return connections;
  }

  Map<String, Kinds> learnt(String table) {
    return learnt.computeIfAbsent(table, unused -> new ConcurrentHashMap<>());
  }

  /** A write may have put other values, or another table, under a name. */
  void forgetColumns() {
    learnt.clear();
    forget();
  }

  @Override
  protected Contents list() {
    return connections.use(
        (connection, dialect) -> {
          String usual = dialect.usualSchema(connection);
          String place = place(connection);
          var contents = new Contents(new ArrayList<>(), new ArrayList<>());
          dialect.tables(connection).stream()
              .collect(Collectors.groupingBy(Listed::schema))
              .forEach(
                  (schema, tables) ->
                      add(new Ledger(connection, dialect, schema, tables), place, usual, contents));
          return contents;
        });
  }

  /** It is stored, so a URL's options and login are left out, and the rest is hashed. */
  private static String place(Connection connection) throws SQLException {
    String url = String.valueOf(connection.getMetaData().getURL()).replaceFirst("(?s)[;?].*", "");
    return "jdbc:"
        + Fingerprint.of(url.replaceFirst("//.*@", "//"), String.valueOf(connection.getCatalog()));
  }

  private void add(Ledger ledger, String place, String usual, Contents contents) {
    Function<String, TableName> naming =
        table -> TableName.of(name(), place, ledger.schema(), ledger.schema().equals(usual), table);
    List<Ledger.Entry> made = ledger.readable();
    List<Listed> shown = ledger.tables().stream().filter(table -> !Ledger.hides(table)).toList();
    List<String> names = TableName.distinct(shown.stream().map(Listed::name).toList());
    for (int i = 0; i < shown.size(); i++) {
      Listed table = shown.get(i);
      Listed described =
          made.stream()
              .filter(entry -> entry.isOf(table))
              .map(entry -> new Listed(table.schema(), table.name(), entry.kind(), ""))
              .findFirst()
              .orElse(table);
      contents.tables().add(new JdbcTable(this, naming.apply(names.get(i)), described));
    }
    for (Ledger.Entry entry : made) {
      if (entry.kind() == Table.Kind.VIEW) {
        TableName name = naming.apply(entry.name());
        contents
            .views()
            .add(new SavedView(name.schema(), name.name(), name.place(), entry::definition));
      }
    }
  }

  @Override
  protected Shelf shelf(String schema, boolean writable) {
    if (!writable) {
      throw new TufaException(
          ErrorCode.READ_ONLY,
          "The database '%1$s' is read-only. To save in it, connect with the setting writable=%1$s."
              .formatted(name()));
    }
    return connections.use(
        (connection, dialect) -> {
          if (!(dialect instanceof Storage)) {
            throw new TufaException(
                ErrorCode.UNSUPPORTED,
                "Tufa cannot save atomically in %s, which the database '%s' is. Save in PostgreSQL, MySQL, MariaDB, SQLite, DuckDB or a folder."
                    .formatted(connection.getMetaData().getDatabaseProductName(), name()));
          }
          List<String> schemas = dialect.schemas(connection);
          String wanted =
              schema.length() > name().length()
                  ? schema.substring(name().length() + 1)
                  : dialect.usualSchema(connection);
          return Stream.concat(schemas.stream().filter(wanted::equals), schemas.stream())
              .filter(wanted::equalsIgnoreCase)
              .findFirst()
              .map(found -> new JdbcShelf(this, found))
              .orElseThrow(
                  () ->
                      new TufaException(
                          ErrorCode.BAD_SOURCE,
                          "The database '%1$s' has no such schema. Write %1$s.SCHEMA.name, with one of %2$s."
                              .formatted(name(), Names.list(schemas))));
        });
  }

  @Override
  public void close() {
    connections.close();
  }
}
