package dev.tufa.core.store;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.TufaException;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The store's lasting part. */
final class SqliteStore implements AnswerStore {
  private static final String PERSON = "a person";

  /** After so long, another process's claim is taken to be that of one which is stuck. */
  private static final Duration CLAIM_TIME = Duration.ofMinutes(2);

  private final Database database;
  private final LockFile locks;
  private final Runnable checkRoom;
  private final long seed;
  private final Claims claims;

  SqliteStore(Database database, LockFile locks, Runnable checkRoom) {
    this.database = database;
    this.locks = locks;
    this.checkRoom = checkRoom;
    this.claims = new Claims(locks, CLAIM_TIME);
    this.seed = Format.seed(database);
  }

  static SqliteStore inMemory() {
    Database database = Database.inMemory();
    Format.prepare(database);
    return new SqliteStore(database, LockFile.NONE, () -> {});
  }

  /** It takes no new answers while its disk has less than so many bytes free. */
  static SqliteStore inFolder(Path folder, long leastRoom) {
    var file = new StoreFile(folder, StoreFile.ANSWERS, leastRoom);
    file.makeFolder();
    LockFile locks = LockFile.in(folder);
    try {
      return new SqliteStore(file.open(locks.enter(), Format::prepare), locks, file::checkRoom);
    } catch (TufaException e) {
      locks.close();
      throw e;
    }
  }

  @Override
  public Map<Fingerprint, Answer> find(Fingerprint question, Collection<Fingerprint> subjects) {
    return database.read(connection -> new AnswerRows(connection, question).find(subjects));
  }

  @Override
  public Map<Fingerprint, Answer> findAll(Fingerprint question, int most) {
    return database.read(connection -> new AnswerRows(connection, question).all(most));
  }

  @Override
  public void checkWritable() {
    checkRoom.run();
    database.tryWriting(
        connection ->
            update(connection, "INSERT INTO spending VALUES ('', 0, 0)")
                + update(connection, "DELETE FROM spending WHERE day = ''"));
  }

  @Override
  public Map<Fingerprint, Answer> save(Fingerprint question, Map<Fingerprint, Answer> answers) {
    return database.write(
        connection -> {
          var rows = new AnswerRows(connection, question);
          Map<Fingerprint, Answer> standing = new HashMap<>(answers);
          standing.putAll(rows.lookUp(rows.insert("INSERT OR IGNORE", answers)));
          return standing;
        });
  }

  @Override
  public Map<Fingerprint, Answer> findTaught(Question question, Collection<Fingerprint> subjects) {
    return find(question.keyFor(PERSON), subjects);
  }

  @Override
  public Map<Fingerprint, Answer> allTaught(Question question) {
    return findAll(question.keyFor(PERSON), Integer.MAX_VALUE);
  }

  @Override
  public void teach(Question question, Map<Fingerprint, Answer> answers) {
    database.write(
        connection -> {
          new AnswerRows(connection, question.keyFor(PERSON)).insert("REPLACE", answers);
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
              return row.next() ? Optional.ofNullable(row.getBytes(1)) : Optional.empty();
            }
          }
        });
  }

  @Override
  public void saveStage(Fingerprint key, Set<Fingerprint> questions, byte[] state) {
    byte[] stage = key.toBytes();
    database.writeIfAble(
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
    try (locks) {
      database.close();
    }
  }
}
