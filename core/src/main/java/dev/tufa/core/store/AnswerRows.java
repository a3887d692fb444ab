package dev.tufa.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one question in the table of answers. Each has a checksum, because SQLite has none,
 * and one flipped bit would turn a no into a yes.
 */
final class AnswerRows {
  private final Connection connection;
  private final byte[] question;

  AnswerRows(Connection connection, Fingerprint question) {
    this.connection = connection;
    this.question = question.toBytes();
  }

  /** A big table has few of its texts answered, so this walks whichever side is the shorter. */
  Map<Fingerprint, Answer> find(Collection<Fingerprint> subjects) throws SQLException {
    if (hasMoreThan(subjects.size())) {
      return lookUp(subjects);
    }
    Map<Fingerprint, Answer> stored = all(Integer.MAX_VALUE);
    Map<Fingerprint, Answer> found = new HashMap<>();
    for (Fingerprint subject : subjects) {
      Answer answer = stored.get(subject);
      if (answer != null) {
        found.put(subject, answer);
      }
    }
    return found;
  }

  private boolean hasMoreThan(int count) throws SQLException {
    try (var select = prepare("SELECT 1 FROM answers WHERE question = ? LIMIT 1 OFFSET ?")) {
      select.setInt(2, count);
      try (ResultSet rows = select.executeQuery()) {
        return rows.next();
      }
    }
  }

  Map<Fingerprint, Answer> all(int most) throws SQLException {
    Map<Fingerprint, Answer> stored = new HashMap<>();
    try (var select =
        prepare("SELECT answer, checksum, subject FROM answers WHERE question = ? LIMIT ?")) {
      select.setInt(2, most);
      try (ResultSet rows = select.executeQuery()) {
        while (rows.next()) {
          byte[] subject = rows.getBytes(3);
          Answer answer = read(subject, rows);
          stored.put(Fingerprint.fromBytes(subject), answer);
        }
      }
    }
    return stored;
  }

  Map<Fingerprint, Answer> lookUp(Collection<Fingerprint> subjects) throws SQLException {
    Map<Fingerprint, Answer> found = new HashMap<>();
    try (var select =
        prepare("SELECT answer, checksum FROM answers WHERE question = ? AND subject = ?")) {
      for (Fingerprint subject : subjects) {
        byte[] bytes = subject.toBytes();
        select.setBytes(2, bytes);
        try (ResultSet row = select.executeQuery()) {
          if (row.next()) {
            found.put(subject, read(bytes, row));
          }
        }
      }
    }
    return found;
  }

  /** Returns the subjects that it left as they were. */
  List<Fingerprint> insert(String verb, Map<Fingerprint, Answer> answers) throws SQLException {
    List<Fingerprint> left = new ArrayList<>();
    try (var insert = prepare(verb + " INTO answers VALUES (?, ?, ?, ?)")) {
      for (Map.Entry<Fingerprint, Answer> entry : answers.entrySet()) {
        byte[] subject = entry.getKey().toBytes();
        Object answer = encode(entry.getValue());
        insert.setBytes(2, subject);
        insert.setObject(3, answer);
        insert.setInt(4, checksum(question, subject, answer));
        if (insert.executeUpdate() == 0) {
          left.add(entry.getKey());
        }
      }
    }
    return left;
  }

  /** Gives the table of format 1 its checksums. */
  static void addChecksums(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate("ALTER TABLE answers ADD COLUMN checksum INTEGER");
      try (var update =
              connection.prepareStatement(
                  "UPDATE answers SET checksum = ? WHERE question = ? AND subject = ?");
          ResultSet rows =
              statement.executeQuery("SELECT question, subject, answer FROM answers")) {
        while (rows.next()) {
          update.setInt(1, checksum(rows.getBytes(1), rows.getBytes(2), rows.getObject(3)));
          update.setBytes(2, rows.getBytes(1));
          update.setBytes(3, rows.getBytes(2));
          update.executeUpdate();
        }
      }
    }
  }

  private PreparedStatement prepare(String sql) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    statement.setBytes(1, question);
    return statement;
  }

  private Answer read(byte @Nullable [] subject, ResultSet row) throws SQLException {
    Object stored = row.getObject(1);
    if (subject == null || checksum(question, subject, stored) != row.getInt(2)) {
      throw Trouble.damage("An answer does not match its checksum.");
    } else if (stored == null) {
      return Answer.NONE;
    }
    return stored instanceof String text ? new Answer.Value(text) : Answer.of(stored.equals(1));
  }

  /** A verdict is stored as 0 or 1, a value as its text, and "none" as NULL. */
  private static @Nullable Object encode(Answer answer) {
    if (answer instanceof Answer.Verdict verdict) {
      return verdict.holds() ? 1 : 0;
    } else if (answer instanceof Answer.Value value) {
      // Half of a surrogate pair has no UTF-8, and must read back as it was summed.
      return new String(value.text().getBytes(UTF_8), UTF_8);
    } else if (answer instanceof Answer.None) {
      return null;
    }
    throw new IllegalArgumentException("A failed answer is never stored: " + answer);
  }

  private static int checksum(byte[] question, byte[] subject, @Nullable Object answer) {
    var sum = new CRC32C();
    sum.update(question);
    sum.update(subject);
    sum.update(answer instanceof String ? 1 : 0);
    sum.update(String.valueOf(answer).getBytes(UTF_8));
    return (int) sum.getValue();
  }
}
