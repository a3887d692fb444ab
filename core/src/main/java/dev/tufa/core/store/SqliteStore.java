package dev.tufa.core.store;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.TufaException;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The store's lasting part. */
final class SqliteStore implements AnswerStore {
  private static final String PERSON = "a person";

  private final Database database;
  private final long seed;
  private final Claims claims = new Claims();

  SqliteStore(Database database) {
    this.database = database;
    try {
      this.seed = Format.prepare(database);
    } catch (TufaException e) {
      database.close();
      throw e;
    }
  }

  /** A big table has few of its texts answered, so this walks whichever side is the shorter. */
  @Override
  public Map<Fingerprint, Answer> find(Fingerprint question, Collection<Fingerprint> subjects) {
    return database.read(
        connection ->
            hasMoreThan(connection, question, subjects.size())
                ? lookUp(connection, question, subjects)
                : scan(connection, question, subjects));
  }

  private static boolean hasMoreThan(Connection connection, Fingerprint question, int count)
      throws SQLException {
    try (PreparedStatement select =
        connection.prepareStatement("SELECT 1 FROM answers WHERE question = ? LIMIT 1 OFFSET ?")) {
      select.setBytes(1, question.toBytes());
      select.setInt(2, count);
      try (ResultSet rows = select.executeQuery()) {
        return rows.next();
      }
    }
  }

  @Override
  public Map<Fingerprint, Answer> findAll(Fingerprint question, int most) {
    return database.read(connection -> all(connection, question, most));
  }

  private static Map<Fingerprint, Answer> all(Connection connection, Fingerprint question, int most)
      throws SQLException {
    Map<Fingerprint, Answer> stored = new HashMap<>();
    try (PreparedStatement select =
        connection.prepareStatement(
            "SELECT subject, answer FROM answers WHERE question = ? LIMIT ?")) {
      select.setBytes(1, question.toBytes());
      select.setInt(2, most);
      try (ResultSet rows = select.executeQuery()) {
        while (rows.next()) {
          stored.put(Fingerprint.fromBytes(rows.getBytes(1)), Format.decode(rows.getObject(2)));
        }
      }
    }
    return stored;
  }

  private static Map<Fingerprint, Answer> scan(
      Connection connection, Fingerprint question, Collection<Fingerprint> subjects)
      throws SQLException {
    Map<Fingerprint, Answer> stored = all(connection, question, Integer.MAX_VALUE);
    Map<Fingerprint, Answer> found = new HashMap<>();
    for (Fingerprint subject : subjects) {
      Answer answer = stored.get(subject);
      if (answer != null) {
        found.put(subject, answer);
      }
    }
    return found;
  }

  private static Map<Fingerprint, Answer> lookUp(
      Connection connection, Fingerprint question, Collection<Fingerprint> subjects)
      throws SQLException {
    Map<Fingerprint, Answer> found = new HashMap<>();
    try (PreparedStatement select =
        connection.prepareStatement(
            "SELECT answer FROM answers WHERE question = ? AND subject = ?")) {
      select.setBytes(1, question.toBytes());
      for (Fingerprint subject : subjects) {
        select.setBytes(2, subject.toBytes());
        try (ResultSet row = select.executeQuery()) {
          if (row.next()) {
            found.put(subject, Format.decode(row.getObject(1)));
          }
        }
      }
    }
    return found;
  }

  @Override
  public Map<Fingerprint, Answer> save(Fingerprint question, Map<Fingerprint, Answer> answers) {
    return database.write(
        connection -> {
          List<Fingerprint> answeredBefore =
              insert(connection, "INSERT OR IGNORE", question, answers);
          Map<Fingerprint, Answer> standing = new HashMap<>(answers);
          standing.putAll(lookUp(connection, question, answeredBefore));
          return standing;
        });
  }

  @Override
  public Map<Fingerprint, Answer> findTaught(Question question, Collection<Fingerprint> subjects) {
    return find(question.keyFor(PERSON), subjects);
  }

  @Override
  public Map<Fingerprint, Answer> allTaught(Question question) {
    return database.read(connection -> all(connection, question.keyFor(PERSON), Integer.MAX_VALUE));
  }

  @Override
  public void teach(Question question, Map<Fingerprint, Answer> answers) {
    database.write(
        connection -> {
          insert(connection, "REPLACE", question.keyFor(PERSON), answers);
          return dropStages(connection, question);
        });
  }

  @Override
  public long forget(Question question) {
    return database.write(
        connection -> {
          dropStages(connection, question);
          return update(
              connection, "DELETE FROM answers WHERE question BETWEEN ? AND ?", keys(question));
        });
  }

  private static int dropStages(Connection connection, Question question) throws SQLException {
    update(
        connection,
        "DELETE FROM stages WHERE stage IN (SELECT stage FROM stage_questions WHERE question BETWEEN ? AND ?)",
        keys(question));
    return update(
        connection, "DELETE FROM stage_questions WHERE stage NOT IN (SELECT stage FROM stages)");
  }

  /** The first and the last key that any source's answers to a question can have. */
  private static byte[][] keys(Question question) {
    long shared = question.fingerprint().high();
    return new byte[][] {
      new Fingerprint(shared, 0).toBytes(), new Fingerprint(shared, -1).toBytes()
    };
  }

  @Override
  public Optional<byte[]> findStage(Fingerprint key) {
    return database.read(
        connection -> {
          try (PreparedStatement select =
              connection.prepareStatement("SELECT state FROM stages WHERE stage = ?")) {
            select.setBytes(1, key.toBytes());
            try (ResultSet row = select.executeQuery()) {
              return row.next() ? Optional.of(row.getBytes(1)) : Optional.empty();
            }
          }
        });
  }

  @Override
  public void saveStage(Fingerprint key, Set<Fingerprint> questions, byte[] state) {
    byte[] stage = key.toBytes();
    database.write(
        connection -> {
          update(connection, "DELETE FROM stage_questions WHERE stage = ?", stage);
          for (Fingerprint question : questions) {
            update(
                connection, "INSERT INTO stage_questions VALUES (?, ?)", stage, question.toBytes());
          }
          return update(connection, "REPLACE INTO stages VALUES (?, ?)", stage, state);
        });
  }

  private static int update(Connection connection, String sql, byte[]... values)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setBytes(i + 1, values[i]);
      }
      return statement.executeUpdate();
    }
  }

  @Override
  public Accounts accounts() {
    return new Accounts(database);
  }

  @Override
  public Claims claims() {
    return claims;
  }

  @Override
  public long seed() {
    return seed;
  }

  @Override
  public void close() {
    database.close();
  }

  /** Returns the subjects that it left as they were. */
  private static List<Fingerprint> insert(
      Connection connection, String verb, Fingerprint question, Map<Fingerprint, Answer> answers)
      throws SQLException {
    List<Fingerprint> left = new ArrayList<>();
    try (PreparedStatement insert =
        connection.prepareStatement(verb + " INTO answers VALUES (?, ?, ?)")) {
      insert.setBytes(1, question.toBytes());
      for (Map.Entry<Fingerprint, Answer> entry : answers.entrySet()) {
        insert.setBytes(2, entry.getKey().toBytes());
        insert.setObject(3, Format.encode(entry.getValue()));
        if (insert.executeUpdate() == 0) {
          left.add(entry.getKey());
        }
      }
    }
    return left;
  }
}
