package dev.tufa.duckdb.database.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.database.dialect.Storage;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Definition;
import dev.tufa.planner.engine.Output;
import dev.tufa.planner.engine.Shelf;
import dev.tufa.planner.engine.Table;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Optional;

/**
 * A database's schema that takes writes. A view is only an entry in the {@link Ledger}, since the
 * database could not run its query.
 */
record JdbcShelf(JdbcDatabase database, String schema) implements Shelf {
  /** PostgreSQL would cut a longer name short. */
  private static final int LONGEST_NAME = 63;

  private interface Work<T> {
    T on(Ledger ledger) throws SQLException;
  }

  @Override
  public void check(String name) {
    if (!fits(name)
        || name.toLowerCase(Locale.ROOT).matches(Ledger.NAME + "|" + Ledger.DRAFT + ".*")) {
      throw new TufaException(
          ErrorCode.INVALID_QUERY,
          "A name in a database may have up to %s bytes, and cannot be %s or start with %s. Choose another."
              .formatted(LONGEST_NAME, Ledger.NAME, Ledger.DRAFT));
    }
  }

  @Override
  public Optional<Definition> definition(String name) {
    return read(ledger -> ledger.made(name).map(Ledger.Entry::definition));
  }

  @Override
  public Optional<byte[]> pins(String name) {
    return read(
        ledger -> {
          Optional<Ledger.Entry> entry = ledger.made(name);
          return entry.isEmpty() ? Optional.empty() : ledger.answers(entry.get());
        });
  }

  @Override
  public void saveView(String name, Definition definition) {
    write(
        ledger -> {
          Optional<Ledger.Entry> old = replaceable(ledger, name);
          ledger.ensure();
          remove(ledger, old);
          ledger.add(Ledger.Entry.of(Ledger.newId(), name, definition, ""), new byte[0]);
          return name;
        });
  }

  @Override
  public long saveRows(String name, Definition definition, byte[] pins, Output rows) {
    for (Column column : rows.columns()) {
      if (!fits(column.name())) {
        throw new TufaException(
            ErrorCode.INVALID_QUERY,
            "A column's name in a database may have up to %s bytes. Give '%s' a shorter one with AS."
                .formatted(LONGEST_NAME, column.name()));
      }
    }
    var upload = new Upload(rows);
    return write(
        ledger -> {
          Optional<Ledger.Entry> old = replaceable(ledger, name);
          ledger.ensure();
          String layout = upload.layout(ledger);
          if (old.isPresent()
              && old.get().layout().equals(layout)
              && !ledger.storage().cascades(ledger.connection(), schema, name)) {
            // The table stays, and with it the grants, indexes and views that others put on it.
            ledger.update(Ledger.Entry.of(old.get().id(), name, definition, layout), pins);
            ledger.execute("DELETE FROM " + ledger.quoted(name));
            return upload.into(name, ledger);
          }
          var entry = Ledger.Entry.of(Ledger.newId(), name, definition, layout);
          ledger.add(entry, pins);
          if (!ledger.storage().rollsBackTables()) {
            return swap(ledger, old, entry, upload);
          }
          remove(ledger, old);
          ledger.create(name, layout, entry.mark());
          return upload.into(name, ledger);
        });
  }

  /** Fills a draft, which takes the name in one step. Until then its entry is of no table. */
  private static long swap(
      Ledger ledger, Optional<Ledger.Entry> old, Ledger.Entry entry, Upload upload)
      throws SQLException {
    String draft = Ledger.DRAFT + entry.id();
    String table = ledger.quoted(entry.name());
    Optional<String> retired = old.map(each -> ledger.quoted(Ledger.DRAFT + each.id()));
    long count;
    try {
      if (old.isPresent()
          && ledger.storage().cascades(ledger.connection(), ledger.schema(), entry.name())) {
        throw new SQLException("A foreign key of another table refers to " + table);
      }
      ledger.create(draft, entry.layout(), entry.mark());
      count = upload.into(draft, ledger);
      ledger.connection().commit();
      ledger.execute(
          "RENAME TABLE %s%s TO %s"
              .formatted(
                  retired.map(away -> table + " TO " + away + ", ").orElse(""),
                  ledger.quoted(draft),
                  table));
    } catch (SQLException | RuntimeException e) {
      ledger.connection().rollback();
      ledger.execute("DROP TABLE IF EXISTS " + ledger.quoted(draft));
      ledger.remove(entry);
      ledger.connection().commit();
      throw e;
    }
    if (old.isPresent()) {
      ledger.execute("DROP TABLE " + retired.orElseThrow());
      ledger.remove(old.get());
    }
    return count;
  }

  @Override
  public void drop(String name) {
    write(
        ledger -> {
          remove(ledger, replaceable(ledger, name));
          return name;
        });
  }

  private static void remove(Ledger ledger, Optional<Ledger.Entry> entry) throws SQLException {
    if (entry.isPresent()) {
      if (entry.get().kind() != Table.Kind.VIEW) {
        ledger.execute("DROP TABLE " + ledger.quoted(entry.get().name()));
      }
      ledger.remove(entry.get());
    }
  }

  /** Looks again, since the name may have been taken while the query ran. */
  private static Optional<Ledger.Entry> replaceable(Ledger ledger, String name)
      throws SQLException {
    Optional<Ledger.Entry> made = ledger.made(name);
    if (made.isEmpty() && ledger.table(name).isPresent()) {
      throw new TufaException(
          ErrorCode.INVALID_QUERY,
          "Tufa did not make '%s', and changes only what it made. Choose another name."
              .formatted(name));
    }
    return made;
  }

  private static boolean fits(String name) {
    return !name.isEmpty() && name.getBytes(UTF_8).length <= LONGEST_NAME && !name.contains("\0");
  }

  private <T> T read(Work<T> work) {
    return database
        .connections()
        .use((connection, dialect) -> work.on(Ledger.of(connection, dialect, schema)));
  }

  /** In one transaction. */
  @CanIgnoreReturnValue
  @SuppressWarnings("try") // The session only has to stay exact for as long as the work.
  private <T> T write(Work<T> work) {
    try {
      return database
          .connections()
          .write(
              (connection, dialect) -> {
                boolean autoCommit = connection.getAutoCommit();
                try (var unused = ((Storage) dialect).exact(connection)) {
                  Ledger ledger = Ledger.of(connection, dialect, schema);
                  connection.setAutoCommit(false);
                  T result = committed(ledger, work);
                  connection.setAutoCommit(autoCommit);
                  return result;
                }
              });
    } finally {
      database.forgetColumns();
    }
  }

  private static <T> T committed(Ledger ledger, Work<T> work) throws SQLException {
    try {
      T result = work.on(ledger);
      ledger.connection().commit();
      return result;
    } catch (SQLException | RuntimeException | Error e) {
      try {
        ledger.connection().rollback();
      } catch (SQLException lost) {
        // Then the database has rolled back, and the first failure says more.
      }
      throw e;
    }
  }
}
