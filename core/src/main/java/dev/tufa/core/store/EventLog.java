package dev.tufa.core.store;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What happened in a project's conversations. An event is never changed, and is deleted only with
 * its whole conversation. Any number of threads and processes may share the log.
 */
public final class EventLog implements AutoCloseable {
  /** What is stored in place of a key or a password. */
  public static final String HIDDEN = "***";

  private static final int VERSION = 1;
  private static final String TABLES =
      """
      CREATE TABLE events (
        scope TEXT, conversation TEXT, sequence INTEGER, time INTEGER NOT NULL, kind TEXT NOT NULL,
        tool TEXT, sql TEXT, tokens INTEGER NOT NULL, dollars REAL NOT NULL, error TEXT,
        body TEXT NOT NULL,
        PRIMARY KEY (scope, conversation, sequence)) STRICT;
      CREATE TRIGGER unchanging BEFORE UPDATE ON events
        BEGIN SELECT RAISE(ABORT, 'An event is never changed.'); END;
      """;

  private final LazyFile file;
  private final Project project;

  /**
   * One event. Its time is kept to the millisecond.
   *
   * @param body all of it, as JSON; the other fields repeat what is handy in SQL
   */
  public record Entry(
      Instant time,
      String kind,
      Optional<String> tool,
      Optional<String> sql,
      long tokens,
      double dollars,
      Optional<String> error,
      String body) {}

  /** An event in its place. A conversation's sequence numbers are 1, 2, 3 and so on. */
  public record Row(String conversation, long sequence, Entry entry) {}

  /** A conversation's first event, the number and time of its last, and what all of them cost. */
  public record Summary(
      String conversation, Entry first, long last, Instant updated, long tokens, double dollars) {}

  /** With no folder, it ends on close. */
  public EventLog(Optional<Path> folder, Project project) {
    this.project = project;
    this.file = LazyFile.synced(folder, StoreFile.EVENTS, VERSION, TABLES);
  }

  /**
   * Adds an event, without any key or password in it. It is on the disk when this returns.
   *
   * @param last the number of the latest event that the caller knows of; 0 in a new conversation
   * @return the new event's number, which is one more
   * @throws TufaException if another writer got there first, or the conversation was deleted
   */
  @CanIgnoreReturnValue
  public long append(String conversation, long last, Entry entry) {
    int added =
        file.open()
            .write(
                connection ->
                    Database.update(
                        connection,
                        "INSERT INTO events SELECT ?1, ?2, ?3 + 1, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11 WHERE ?3 = (SELECT coalesce(max(sequence), 0) FROM events WHERE scope = ?1 AND conversation = ?2)",
                        project.scope(),
                        conversation,
                        last,
                        entry.time().toEpochMilli(),
                        entry.kind(),
                        entry.tool().map(project::censored).orElse(null),
                        entry.sql().map(project::censored).orElse(null),
                        entry.tokens(),
                        entry.dollars(),
                        entry.error().map(project::censored).orElse(null),
                        project.censoredJson(entry.body())));
    if (added == 0) {
      throw new TufaException(
          ErrorCode.STORE,
          "This conversation has gone on elsewhere, or was deleted. Open it again, or start a new one.");
    }
    return last + 1;
  }

  /** Whether some of this text would be stored as {@link #HIDDEN}. */
  public boolean hides(String text) {
    return !project.censored(text).equals(text);
  }

  /** A conversation's events after this number, in order; 0 gives them all. */
  public List<Row> read(String conversation, long after) {
    return select(
        "SELECT * FROM events WHERE scope = ? AND conversation = ? AND sequence > ? ORDER BY sequence",
        EventLog::row,
        project.scope(),
        conversation,
        after);
  }

  /** The latest active first. */
  public List<Summary> conversations() {
    return select(
        """
        SELECT events.*, last, updated, all_tokens, all_dollars FROM events JOIN (
          SELECT conversation, max(sequence) AS last, max(time) AS updated, max(rowid) AS newest,
            sum(tokens) AS all_tokens, sum(dollars) AS all_dollars
          FROM events WHERE scope = ?1 GROUP BY conversation) USING (conversation)
        WHERE scope = ?1 AND sequence = 1 ORDER BY newest DESC
        """,
        found ->
            new Summary(
                found.getString("conversation"),
                row(found).entry(),
                found.getLong("last"),
                Instant.ofEpochMilli(found.getLong("updated")),
                found.getLong("all_tokens"),
                found.getDouble("all_dollars")),
        project.scope());
  }

  /** Erases a conversation's events, and returns how many it had. */
  public int delete(String conversation) {
    return file.existing()
        .map(
            open ->
                open.erase(
                    "DELETE FROM events WHERE scope = ? AND conversation = ?",
                    project.scope(),
                    conversation))
        .orElse(0);
  }

  private <T> List<T> select(String sql, Database.RowReader<T> reader, Object... values) {
    return file.existing().map(open -> open.select(sql, reader, values)).orElse(List.of());
  }

  private static Row row(ResultSet found) throws SQLException {
    return new Row(
        found.getString("conversation"),
        found.getLong("sequence"),
        new Entry(
            Instant.ofEpochMilli(found.getLong("time")),
            found.getString("kind"),
            Optional.ofNullable(found.getString("tool")),
            Optional.ofNullable(found.getString("sql")),
            found.getLong("tokens"),
            found.getDouble("dollars"),
            Optional.ofNullable(found.getString("error")),
            found.getString("body")));
  }

  @Override
  public void close() {
    file.close();
  }
}
