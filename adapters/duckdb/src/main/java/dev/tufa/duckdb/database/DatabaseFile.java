package dev.tufa.duckdb.database;

import dev.tufa.core.store.StoreFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBDriver;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** A database that is one file. */
enum DatabaseFile {
  SQLITE {
    @Override
    Connection open(Path file, boolean writable) throws SQLException {
      var config = new SQLiteConfig();
      config.setReadOnly(!writable);
      config.setBusyTimeout(BUSY_MILLISECONDS);
      config.setOpenMode(SQLiteOpenMode.OPEN_URI);
      return config.createConnection("jdbc:sqlite:" + file.toUri());
    }
  },
  DUCKDB {
    /** A view in the file could otherwise read files that are no sources. */
    @Override
    Connection open(Path file, boolean writable) throws SQLException {
      if (file.toString().contains(";")) {
        throw new SQLException("DuckDB cannot open a path that has a semicolon");
      }
      var options = new Properties();
      options.setProperty(DuckDBDriver.DUCKDB_READONLY_PROPERTY, String.valueOf(!writable));
      options.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
      options.setProperty("autoinstall_known_extensions", "false");
      options.setProperty("autoload_known_extensions", "false");
      options.setProperty("enable_external_access", "false");
      return new DuckDBDriver().connect("jdbc:duckdb:" + file, options);
    }
  };

  private static final int BUSY_MILLISECONDS = 10_000;
  private static final int HEADER_BYTES = 72;
  private static final Pattern NAME = Pattern.compile("(?i)(.+)\\.(sqlite3?|db3?|duckdb|ddb)");

  abstract Connection open(Path file, boolean writable) throws SQLException;

  /** The name before a database's ending; empty for a file with another ending. */
  static Optional<String> stem(Path file) {
    return Optional.of(NAME.matcher(String.valueOf(file.getFileName())))
        .filter(Matcher::matches)
        .map(name -> name.group(1));
  }

  /** What a file is, by its first bytes. Tufa's own store is no source, wherever it lies. */
  static Optional<DatabaseFile> in(Path file) {
    if (!Files.isRegularFile(file) || StoreFile.isOne(file)) {
      return Optional.empty();
    }
    try (InputStream input = Files.newInputStream(file)) {
      String header = new String(input.readNBytes(HEADER_BYTES), StandardCharsets.ISO_8859_1);
      if (header.startsWith("SQLite format 3\0") && !header.endsWith("Tufa")) {
        return Optional.of(SQLITE);
      }
      return header.startsWith("DUCK", 8) ? Optional.of(DUCKDB) : Optional.empty();
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  /** What a new file would be. */
  static DatabaseFile toMake(Path file) {
    return file.toString().matches("(?is).*\\.(duckdb|ddb)") ? DUCKDB : SQLITE;
  }
}
