package dev.tufa.models.embedding;

import dev.tufa.core.Fingerprint;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/**
 * Vectors by the fingerprints of their texts, in a SQLite file that processes can share. All of it
 * can be computed again, so no fault here fails a statement: a damaged vector is a miss, a damaged
 * file is started afresh, and a file that cannot be written is done without.
 */
final class VectorCache implements AutoCloseable {
  /** Few enough that a reader does not keep writers waiting. */
  static final int KEYS_PER_READ = 2_048;

  private static final int BUSY_MILLIS = 5_000;
  private static final int PAGE_BYTES = 16_384;

  private final Path file;
  private @Nullable Connection connection;

  private interface Transaction {
    void run(Connection connection) throws SQLException;
  }

  VectorCache(Path file) {
    this.file = file;
  }

  /** The vectors that it has of those asked for. */
  Map<Fingerprint, float[]> read(List<Fingerprint> keys) {
    Map<Fingerprint, float[]> found = new HashMap<>();
    attempt(
        database -> {
          try (var select =
              database.prepareStatement(
                  "SELECT vector, checksum FROM vectors WHERE high = ? AND low = ?")) {
            for (Fingerprint key : keys) {
              select.setLong(1, key.high());
              select.setLong(2, key.low());
              try (ResultSet row = select.executeQuery()) {
                byte[] bytes = row.next() ? row.getBytes(1) : null;
                if (bytes != null && checksum(bytes) == row.getLong(2)) {
                  found.put(key, decode(bytes));
                }
              }
            }
          }
        });
    return found;
  }

  void write(Map<Fingerprint, float[]> vectors) {
    attempt(
        database -> {
          try (var insert =
              database.prepareStatement("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?, ?)")) {
            for (var entry : vectors.entrySet()) {
              byte[] bytes = encode(entry.getValue());
              insert.setLong(1, entry.getKey().high());
              insert.setLong(2, entry.getKey().low());
              insert.setBytes(3, bytes);
              insert.setLong(4, checksum(bytes));
              insert.executeUpdate();
            }
          }
        });
  }

  private void attempt(Transaction transaction) {
    try {
      Connection database = open();
      transaction.run(database);
      database.commit();
    } catch (IOException | SQLException e) {
      close();
      if (e instanceof SQLException failure && meansDamage(failure)) {
        file.toFile().delete();
      }
    }
  }

  private static boolean meansDamage(SQLException failure) {
    return Stream.of(
            SQLiteErrorCode.SQLITE_CORRUPT,
            SQLiteErrorCode.SQLITE_NOTADB,
            SQLiteErrorCode.SQLITE_ERROR)
        .anyMatch(damage -> damage.code == failure.getErrorCode());
  }

  private Connection open() throws IOException, SQLException {
    if (connection == null) {
      Files.createDirectories(file.getParent());
      var config = new SQLiteConfig();
      config.setBusyTimeout(BUSY_MILLIS);
      config.setPageSize(PAGE_BYTES);
      config.setSynchronous(SQLiteConfig.SynchronousMode.OFF);
      connection = config.createConnection("jdbc:sqlite:" + file.toUri());
      try (var create = connection.createStatement()) {
        create.execute(
            "CREATE TABLE IF NOT EXISTS vectors (high INTEGER PRIMARY KEY, low INTEGER, vector BLOB, checksum INTEGER)");
      }
      connection.setAutoCommit(false);
    }
    return connection;
  }

  private static byte[] encode(float[] vector) {
    ByteBuffer bytes =
        ByteBuffer.allocate(vector.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(vector);
    return bytes.array();
  }

  private static float[] decode(byte[] bytes) {
    float[] vector = new float[bytes.length / Float.BYTES];
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(vector);
    return vector;
  }

  private static long checksum(byte[] bytes) {
    var checksum = new CRC32C();
    checksum.update(bytes);
    return checksum.getValue();
  }

  @Override
  public void close() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      // Each write was committed as it was made, so nothing is lost.
    } finally {
      connection = null;
    }
  }
}
