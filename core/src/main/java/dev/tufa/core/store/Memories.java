package dev.tufa.core.store;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Figures;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What people and the agent have noted about a project's data. */
public final class Memories implements AutoCloseable {
  private static final int LONGEST_TEXT = 2_000;
  private static final int LONGEST_SQL = 10_000;
  private static final int VERSION = 1;
  private static final String TABLES =
      """
      CREATE TABLE memories (
        id INTEGER PRIMARY KEY AUTOINCREMENT, scope TEXT NOT NULL, kind TEXT NOT NULL,
        text TEXT NOT NULL, sql TEXT, time INTEGER NOT NULL, conversation TEXT) STRICT;
      """;
  private static final String SAME = "scope = ?1 AND kind = ?2 AND text = ?3 AND sql IS ?4";

  private final LazyFile file;
  private final Project project;

  /** What sort of thing is remembered. */
  public enum Kind {
    /** What a word of the business means. */
    DEFINITION,
    /** Something odd in the data. */
    QUIRK,
    /** A query that is known to answer a question. */
    QUERY;

    /** As tufa.memories shows it. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** No id is given twice. The conversation is the one in which it was noted, if any. */
  public record Memory(
      long id,
      Kind kind,
      String text,
      Optional<String> sql,
      Instant time,
      Optional<String> conversation) {}

  /** With no folder, they end on close. */
  public Memories(Optional<Path> folder, Project project) {
    this.project = project;
    this.file = LazyFile.synced(folder, StoreFile.MEMORIES, VERSION, TABLES);
  }

  public boolean isLasting() {
    return file.isLasting();
  }

  /**
   * Keeps a memory, without any key or password in it, and returns its id. One that is there
   * already is not kept twice.
   *
   * @throws TufaException if it is blank or too long
   */
  @CanIgnoreReturnValue
  public long add(Kind kind, String text, Optional<String> sql, Optional<String> conversation) {
    check(text, sql);
    String words = project.censored(text.strip());
    String query =
        sql.filter(given -> !given.isBlank())
            .map(String::strip)
            .map(project::censored)
            .orElse(null);
    return file.open()
        .write(
            connection -> {
              Database.update(
                  connection,
                  "INSERT INTO memories SELECT NULL, ?1, ?2, ?3, ?4, ?5, ?6 WHERE NOT EXISTS (SELECT 1 FROM memories WHERE %s)"
                      .formatted(SAME),
                  project.scope(),
                  kind.word(),
                  words,
                  query,
                  Instant.now().toEpochMilli(),
                  conversation.orElse(null));
              return Database.number(
                  connection,
                  "SELECT id FROM memories WHERE " + SAME,
                  project.scope(),
                  kind.word(),
                  words,
                  query);
            });
  }

  /** Throws unless this could be kept. */
  public static void check(String text, Optional<String> sql) {
    if (text.isBlank()) {
      throw new TufaException(
          ErrorCode.INVALID_QUERY, "The memory is empty. Say in a sentence what to remember.");
    } else if (text.length() > LONGEST_TEXT || sql.orElse("").length() > LONGEST_SQL) {
      throw new TufaException(
          ErrorCode.LIMIT_EXCEEDED,
          "A memory may have at most %s, and its query %s. Keep one fact in each, and a long query in a view."
              .formatted(Figures.count(LONGEST_TEXT, "character"), Figures.count(LONGEST_SQL)));
    }
  }

  /** The oldest first. */
  public List<Memory> all() {
    return file.existing()
        .map(
            open ->
                open.select(
                    "SELECT id, kind, text, sql, time, conversation FROM memories WHERE scope = ? ORDER BY id",
                    row ->
                        new Memory(
                            row.getLong(1),
                            Kind.valueOf(row.getString(2).toUpperCase(Locale.ROOT)),
                            row.getString(3),
                            Optional.ofNullable(row.getString(4)),
                            Instant.ofEpochMilli(row.getLong(5)),
                            Optional.ofNullable(row.getString(6))),
                    project.scope()))
        .orElse(List.of());
  }

  /** Returns whether there was such a memory. */
  public boolean forget(long id) {
    return file.existing()
            .map(
                open ->
                    open.erase(
                        "DELETE FROM memories WHERE scope = ? AND id = ?", project.scope(), id))
            .orElse(0)
        > 0;
  }

  @Override
  public void close() {
    file.close();
  }
}
