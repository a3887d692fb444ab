package dev.tufa.duckdb.database.jdbc;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Enums;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.duckdb.database.dialect.Dialect;
import dev.tufa.duckdb.database.dialect.Listed;
import dev.tufa.duckdb.database.dialect.Storage;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Definition;
import dev.tufa.planner.engine.Table;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The record of what Tufa made in one schema, which is a table there. Each table that Tufa made has
 * its entry's id in its comment, so another of the same name is never taken for it.
 *
 * @param tables all that the schema had when this was made
 */
record Ledger(Connection connection, Dialect dialect, String schema, List<Listed> tables) {
  static final String NAME = "tufa_saved";
  static final String DRAFT = "tufa_draft_";
  private static final String MARK = "Saved by Tufa as ";
  private static final String OWN_ID = "the record of its tables and views";
  private static final ImmutableList<String> TEXTS =
      ImmutableList.of("name", "format", "kind", "query", "on_schema", "layout");

  /** One table or view. The layout is a table's columns, as they were declared. */
  record Entry(
      String id,
      String name,
      String format,
      String word,
      String query,
      String onSchema,
      String layout) {
    static Entry of(String id, String name, Definition definition, String layout) {
      return new Entry(
          id,
          name,
          String.valueOf(Definition.FORMAT),
          definition.kind().name(),
          definition.sql(),
          definition.schema().orElse(""),
          layout);
    }

    Table.Kind kind() {
      return Enums.getIfPresent(Table.Kind.class, word).or(Table.Kind.TABLE);
    }

    Definition definition() {
      Definition.checkFormat(format, "'" + name + "'");
      return new Definition(kind(), query, Optional.of(onSchema).filter(text -> !text.isEmpty()));
    }

    String mark() {
      return MARK + id;
    }

    boolean isOf(Listed table) {
      return table.name().equalsIgnoreCase(name) && table.remarks().equals(mark());
    }
  }

  static Ledger of(Connection connection, Dialect dialect, String schema) throws SQLException {
    return new Ledger(
        connection,
        dialect,
        schema,
        dialect.tables(connection).stream()
            .filter(table -> table.schema().equals(schema))
            .toList());
  }

  static String newId() {
    return UUID.randomUUID().toString().replace("-", "");
  }

  /** The ledger itself, and what a write that was killed has left behind. */
  static boolean hides(Listed table) {
    return table.remarks().startsWith(MARK)
        && (table.name().equals(NAME) || table.name().startsWith(DRAFT));
  }

  Storage storage() {
    return (Storage) dialect;
  }

  /** A user who may not read the ledger can still read the tables. */
  List<Entry> readable() {
    try {
      return entries();
    } catch (SQLException denied) {
      return List.of();
    }
  }

  /** What Tufa made of this name, if that is still there. */
  Optional<Entry> made(String name) throws SQLException {
    Optional<Listed> table = table(name);
    return entries().stream()
        .filter(entry -> entry.name().equalsIgnoreCase(name))
        .filter(entry -> table.map(entry::isOf).orElse(entry.kind() == Table.Kind.VIEW))
        .findFirst();
  }

  Optional<Listed> table(String name) {
    return tables.stream().filter(table -> table.name().equalsIgnoreCase(name)).findFirst();
  }

  Optional<byte[]> answers(Entry entry) throws SQLException {
    try (PreparedStatement query =
            prepare("SELECT answers FROM %s WHERE id = ?", List.of(entry.id()));
        ResultSet rows = query.executeQuery()) {
      return rows.next() ? Optional.ofNullable(rows.getBytes(1)) : Optional.empty();
    }
  }

  /** Makes the ledger, unless it is there. */
  void ensure() throws SQLException {
    if (!exists()) {
      String text = storage().stored(Column.of("", "VARCHAR")).type();
      create(
          NAME,
          "id CHAR(32) PRIMARY KEY, %s, answers %s"
              .formatted(
                  TEXTS.stream()
                      .map(column -> dialect.quoted(column) + " " + text)
                      .collect(joining(", ")),
                  storage().stored(Column.of("", "BLOB")).type()),
          MARK + OWN_ID);
    }
  }

  void create(String table, String layout, String mark) throws SQLException {
    for (String sql : storage().create(quoted(table), layout, mark)) {
      execute(sql);
    }
  }

  void add(Entry entry, byte[] answers) throws SQLException {
    change(
        "INSERT INTO %s VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        List.of(
            entry.id(),
            entry.name(),
            entry.format(),
            entry.word(),
            entry.query(),
            entry.onSchema(),
            entry.layout(),
            answers));
  }

  /** Also makes any other writer of this entry wait until the transaction ends. */
  void update(Entry entry, byte[] answers) throws SQLException {
    int found =
        change(
            "UPDATE %s SET kind = ?, query = ?, on_schema = ?, answers = ? WHERE id = ?",
            List.of(entry.word(), entry.query(), entry.onSchema(), answers, entry.id()));
    if (found == 0) {
      throw new SQLException("Another statement has just replaced '" + entry.name() + "'");
    }
  }

  void remove(Entry entry) throws SQLException {
    change("DELETE FROM %s WHERE id = ?", List.of(entry.id()));
  }

  String quoted(String table) {
    return dialect.quoted(schema, table);
  }

  void execute(String sql) throws SQLException {
    try (var statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private boolean exists() {
    return table(NAME).filter(Ledger::hides).isPresent();
  }

  private List<Entry> entries() throws SQLException {
    List<Entry> entries = new ArrayList<>();
    if (exists()) {
      try (PreparedStatement query =
              prepare(
                  "SELECT id, " + String.join(", ", TEXTS) + " FROM %s ORDER BY id", List.of());
          ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          entries.add(
              new Entry(
                  text(rows, 1),
                  text(rows, 2),
                  text(rows, 3),
                  text(rows, 4),
                  text(rows, 5),
                  text(rows, 6),
                  text(rows, 7)));
        }
      }
    }
    return entries;
  }

  private static String text(ResultSet rows, int i) throws SQLException {
    return Strings.nullToEmpty(rows.getString(i));
  }

  @CanIgnoreReturnValue
  private int change(String sql, List<Object> values) throws SQLException {
    try (PreparedStatement statement = prepare(sql, values)) {
      return statement.executeUpdate();
    }
  }

  private PreparedStatement prepare(String sql, List<Object> values) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql.formatted(quoted(NAME)));
    for (int i = 0; i < values.size(); i++) {
      statement.setObject(i + 1, values.get(i));
    }
    return statement;
  }
}
