package dev.tufa.core.store;

import static dev.tufa.core.store.Database.number;

import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** The store's tables and their version, which docs/store.md describes. */
final class Format {
  static final int VERSION = 2;

  /** "Tufa" in ASCII; it tells our file from any other SQLite file. */
  private static final int APPLICATION_ID = 0x54756661;

  private static final String TABLES =
      """
      CREATE TABLE store (seed INTEGER NOT NULL) STRICT;
      CREATE TABLE answers (
        question BLOB, subject BLOB, answer ANY, checksum INTEGER,
        PRIMARY KEY (question, subject)) STRICT, WITHOUT ROWID;
      CREATE TABLE stages (stage BLOB PRIMARY KEY, state BLOB NOT NULL) STRICT;
      CREATE TABLE stage_questions (
        stage BLOB, question BLOB,
        PRIMARY KEY (stage, question)) STRICT, WITHOUT ROWID;
      CREATE TABLE spending (day TEXT PRIMARY KEY, tokens INTEGER NOT NULL, dollars REAL NOT NULL) STRICT;
      CREATE TABLE queries (
        id TEXT, started TEXT, sql TEXT, error TEXT, llm TEXT, mode TEXT,
        judgments INTEGER, reused INTEGER, unanswered INTEGER,
        tokens INTEGER, dollars REAL, assumed INTEGER, milliseconds INTEGER,
        promise TEXT, recall REAL, precision REAL, confidence REAL) STRICT;
      CREATE TABLE failures (query TEXT, hashes TEXT, reason TEXT) STRICT;
      """;

  private Format() {}

  /** Gives an empty file its tables, refuses a file that is not ours, and upgrades an old one. */
  static void prepare(Database database) {
    String seed = "INSERT INTO store VALUES (" + new SecureRandom().nextLong() + ")";
    prepare(database, StoreFile.ANSWERS, VERSION, TABLES + seed);
    if (database.read(Format::lacksChecksums)) {
      database.checkPages();
      database.write(Format::upgrade);
    }
    var unused = seed(database);
  }

  static long seed(Database database) {
    return database.read(connection -> number(connection, "SELECT seed FROM store"));
  }

  private static boolean lacksChecksums(Connection connection) throws SQLException {
    return number(connection, "PRAGMA user_version") == 1;
  }

  /** Another process may have done so in the meantime. */
  private static int upgrade(Connection connection) throws SQLException {
    if (lacksChecksums(connection)) {
      AnswerRows.addChecksums(connection);
    }
    return Database.update(connection, "PRAGMA user_version = " + VERSION);
  }

  /** The same for any file of the store, each of which has a version of its own. */
  static void prepare(Database database, String file, int version, String tables) {
    boolean empty = database.read(connection -> checkIsEmpty(database, connection, file, version));
    database.useWriteAheadLog();
    if (empty) {
      // Another process may have made the tables in the meantime.
      database.write(
          connection ->
              checkIsEmpty(database, connection, file, version)
                  ? create(connection, version, tables)
                  : 0);
    }
  }

  private static boolean checkIsEmpty(
      Database database, Connection connection, String file, int known) throws SQLException {
    if (number(connection, "SELECT count(*) FROM sqlite_schema") == 0) {
      return true;
    }
    if (number(connection, "PRAGMA application_id") != APPLICATION_ID) {
      throw database.refusal(
          "has a file %s that Tufa did not make. Set store to another folder.".formatted(file));
    }
    long version = number(connection, "PRAGMA user_version");
    if (version > known) {
      throw database.refusal(
          "has format %s, and this Tufa reads only up to format %s. Upgrade Tufa, or set store to another folder."
              .formatted(version, known));
    }
    return false;
  }

  private static int create(Connection connection, int version, String tables) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(tables);
      statement.executeUpdate("PRAGMA application_id = " + APPLICATION_ID);
      return statement.executeUpdate("PRAGMA user_version = " + version);
    }
  }
}
