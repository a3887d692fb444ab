package dev.tufa.duckdb.database.jdbc;

import com.google.common.base.Suppliers;
import dev.tufa.core.Cancellation;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.ForeignRows;
import dev.tufa.duckdb.database.Kinds;
import dev.tufa.duckdb.database.TableName;
import dev.tufa.duckdb.database.dialect.Condition;
import dev.tufa.duckdb.database.dialect.Declared;
import dev.tufa.duckdb.database.dialect.Dialect;
import dev.tufa.duckdb.database.dialect.JdbcColumn;
import dev.tufa.duckdb.database.dialect.Listed;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.ForeignTable;
import dev.tufa.planner.engine.Reshaped;
import dev.tufa.planner.engine.TableIdentity;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A database's table, of which a statement reads the columns and rows that it needs. */
final class JdbcTable implements ForeignTable {
  private static final int SAMPLE_ROWS = 1_000;
  private static final int SAMPLE_SECONDS = 2;

  private final JdbcDatabase database;
  private final TableName name;
  private final Listed listed;
  private final Supplier<Layout> layout = Suppliers.memoize(this::describe);
  private final Supplier<Map<String, String>> comments = Suppliers.memoize(this::comments);

  private record Layout(
      String from, List<JdbcColumn> sources, List<Kinds> kinds, List<Column> columns) {}

  JdbcTable(JdbcDatabase database, TableName name, Listed listed) {
    this.database = database;
    this.name = name;
    this.listed = listed;
  }

  @Override
  public String schema() {
    return name.schema();
  }

  @Override
  public boolean liesIn(String schema) {
    return name.liesIn(schema);
  }

  @Override
  public String name() {
    return name.name();
  }

  @Override
  public Kind kind() {
    return listed.kind();
  }

  @Override
  public Optional<String> remarks() {
    return Optional.of(listed.remarks()).filter(text -> !text.isBlank());
  }

  @Override
  public Optional<String> remarks(String column) {
    return Optional.ofNullable(comments.get().get(column)).filter(text -> !text.isBlank());
  }

  @Override
  public Optional<TableIdentity> identity() {
    return Optional.of(TableIdentity.at(name.place()));
  }

  @Override
  public List<Column> columns() {
    return layout.get().columns();
  }

  @Override
  public String sql() {
    return ForeignRows.placeholder(this);
  }

  @Override
  public void read(
      Demand demand, Cancellation cancellation, Consumer<List<@Nullable Object>> rows) {
    Layout known = layout.get();
    List<Integer> wanted = demand.columns().asList();
    List<JdbcColumn> sources = wanted.stream().map(known.sources()::get).toList();
    var scan = new Scan(known.from(), sources, wanted.stream().map(known.kinds()::get).toList());
    Condition filter = Condition.of(demand, known.sources());
    database
        .connections()
        .read(
            (connection, dialect) -> {
              scan.run(connection, dialect, filter, demand.rows(), 0, cancellation, rows);
              return scan;
            });
    if (scan.outgrewTypes()) {
      database.learnt(known.from()).putAll(scan.seen());
      database.forget();
      throw new Reshaped(this);
    }
  }

  private Layout describe() {
    Layout declared = database.connections().read(this::declared);
    Map<String, Kinds> learnt = database.learnt(declared.from());
    List<JdbcColumn> unknown =
        declared.sources().stream()
            .filter(source -> source.sense().isPresent() && !learnt.containsKey(source.key()))
            .toList();
    if (!unknown.isEmpty()) {
      sample(declared.from(), unknown).forEach(learnt::putIfAbsent);
    }
    List<JdbcColumn> sources = declared.sources();
    List<Kinds> kinds =
        sources.stream().map(source -> learnt.getOrDefault(source.key(), new Kinds())).toList();
    List<String> names = TableName.distinct(sources.stream().map(JdbcColumn::name).toList());
    return new Layout(
        declared.from(),
        sources,
        kinds,
        IntStream.range(0, sources.size())
            .mapToObj(i -> Column.of(names.get(i), kinds.get(i).typeName(sources.get(i).type())))
            .toList());
  }

  private Layout declared(Connection connection, Dialect dialect) throws SQLException {
    String from = dialect.quoted(listed.schema(), listed.name());
    try (var query = connection.createStatement();
        ResultSet none = query.executeQuery("SELECT * FROM " + from + " WHERE 1 = 0")) {
      ResultSetMetaData metadata = none.getMetaData();
      List<JdbcColumn> sources = new ArrayList<>();
      for (int i = 1; i <= metadata.getColumnCount(); i++) {
        sources.add(dialect.column(Declared.of(metadata, i, dialect)));
      }
      return new Layout(from, sources, List.of(), List.of());
    }
  }

  private Map<String, Kinds> sample(String from, List<JdbcColumn> sources) {
    var scan = new Scan(from, sources, Collections.nCopies(sources.size(), new Kinds()));
    try {
      database
          .connections()
          .read(
              (connection, dialect) -> {
                scan.run(
                    connection,
                    dialect,
                    Condition.NONE,
                    SAMPLE_ROWS,
                    SAMPLE_SECONDS,
                    new Cancellation(),
                    row -> {});
                return scan;
              });
    } catch (TufaException slowView) {
      // The first statement that reads the rows will learn from them, or report the fault.
    }
    return scan.seen();
  }

  private Map<String, String> comments() {
    return database
        .connections()
        .use((connection, dialect) -> dialect.comments(connection, listed));
  }
}
