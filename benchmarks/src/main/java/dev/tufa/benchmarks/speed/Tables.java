package dev.tufa.benchmarks.speed;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.duckdb.DuckDBConnection;

/** Makes folders of Parquet files, unless an earlier run has left them. */
final class Tables {
  private final Path root;

  /** Writes files into a folder, with a DuckDB of its own. */
  interface Maker {
    void fill(Path folder, DuckDBConnection duckDb) throws IOException, SQLException;
  }

  Tables(Path root) throws IOException {
    this.root = Files.createDirectories(root).toAbsolutePath();
  }

  /** A table of ids and texts for each name. */
  Path of(Map<String, List<String>> tables) throws IOException, SQLException {
    return folder(
        "texts-" + digest(tables),
        (folder, duckDb) -> {
          for (Map.Entry<String, List<String>> table : tables.entrySet()) {
            load(duckDb, table.getValue());
            copy(duckDb, "FROM texts", folder.resolve(table.getKey() + ".parquet"));
          }
        });
  }

  /** The table t, in which every text occurs, scattered over so many rows. */
  Path repeating(List<String> texts, int rows) throws IOException, SQLException {
    return folder(
        "repeats-" + rows + "-" + digest(Map.of("t", texts)),
        (folder, duckDb) -> {
          load(duckDb, texts);
          copy(
              duckDb,
              "SELECT range AS id, text FROM range(%s) JOIN texts ON texts.id = if(range < %s, range, (hash(range) %% %<s)::BIGINT)"
                  .formatted(rows, texts.size()),
              folder.resolve("t.parquet"));
        });
  }

  /** A folder gets its name only once it is whole. */
  Path folder(String name, Maker maker) throws IOException, SQLException {
    Path folder = root.resolve(name);
    if (!Files.exists(folder)) {
      Path part = Files.createTempDirectory(root, name + ".part");
      try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
        maker.fill(part, duckDb.unwrap(DuckDBConnection.class));
      }
      Files.move(part, folder);
    }
    // Or whoever ran first would wait for the disk.
    for (Path file : MoreFiles.listFiles(folder)) {
      Files.copy(file, OutputStream.nullOutputStream());
    }
    return folder;
  }

  static void copy(Connection duckDb, String query, Path file) throws SQLException {
    execute(duckDb, "COPY (" + query + ") TO " + literal(file));
  }

  static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  static String literal(Path file) {
    return "'" + file.toString().replace("'", "''") + "'";
  }

  private static void load(DuckDBConnection duckDb, List<String> texts) throws SQLException {
    execute(duckDb, "CREATE OR REPLACE TABLE texts (id INTEGER, text VARCHAR)");
    try (var appender = duckDb.createAppender(DuckDBConnection.DEFAULT_SCHEMA, "texts")) {
      for (int id = 0; id < texts.size(); id++) {
        appender.beginRow().append(id).append(texts.get(id)).endRow();
      }
    }
  }

  private static String digest(Map<String, List<String>> tables) {
    Hasher hasher = Hashing.murmur3_128().newHasher();
    new TreeMap<>(tables)
        .forEach(
            (name, texts) -> {
              hasher.putUnencodedChars(name).putInt(texts.size());
              texts.forEach(text -> hasher.putUnencodedChars(text).putInt(text.length()));
            });
    return hasher.hash().toString();
  }
}
