package dev.tufa.core.store;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the descriptions and profiles of tables, each under the table's place. It has a file of its
 * own, which only a write makes, so that reading costs nothing until the catalog is first used.
 */
public final class CatalogStore implements AutoCloseable {
  private static final int VERSION = 1;
  private static final String TABLES =
      """
      CREATE TABLE descriptions (
        place TEXT, column_name TEXT, description TEXT NOT NULL, model TEXT,
        PRIMARY KEY (place, column_name)) STRICT;
      CREATE TABLE profiles (place TEXT PRIMARY KEY, state TEXT NOT NULL, profile TEXT NOT NULL) STRICT;
      """;

  private final LazyFile file;

  /** A description, and the model that wrote it unless a person did. */
  public record Note(String text, Optional<String> model) {}

  /** With no folder, it ends on close. */
  public CatalogStore(Optional<Path> folder) {
    file =
        new LazyFile(
            folder,
            StoreFile.CATALOG,
            database -> Format.prepare(database, StoreFile.CATALOG, VERSION, TABLES));
  }

  public boolean isLasting() {
    return file.isLasting();
  }

  /** A table's descriptions by column; its own is under the empty name. */
  public Map<String, Note> notes(String place) {
    return file.existing().stream()
        .flatMap(
            open ->
                open
                    .select(
                        "SELECT column_name, description, model FROM descriptions WHERE place = ?",
                        row ->
                            Map.entry(
                                row.getString(1),
                                new Note(row.getString(2), Optional.ofNullable(row.getString(3)))),
                        place)
                    .stream())
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** A model's description never takes the place of a person's. Returns whether it was saved. */
  public boolean saveNote(String place, String column, Note note) {
    return update(
            file.open(),
            "INSERT INTO descriptions VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET description = excluded.description, model = excluded.model WHERE excluded.model IS NULL OR model IS NOT NULL",
            place,
            column,
            note.text(),
            note.model().orElse(null))
        > 0;
  }

  public void removeNote(String place, String column) {
    file.existing()
        .ifPresent(
            open ->
                update(
                    open,
                    "DELETE FROM descriptions WHERE place = ? AND column_name = ?",
                    place,
                    column));
  }

  /** The profile that was saved for just this state of a table. */
  public Optional<String> profile(String place, String state) {
    return file.existing()
        .flatMap(
            open ->
                open
                    .select(
                        "SELECT profile FROM profiles WHERE place = ? AND state = ?",
                        row -> row.getString(1),
                        place,
                        state)
                    .stream()
                    .findFirst());
  }

  /** Takes the place of the profile of any other state. */
  public void saveProfile(String place, String state, String profile) {
    file.open()
        .writeIfAble(
            connection ->
                Database.update(
                    connection, "REPLACE INTO profiles VALUES (?, ?, ?)", place, state, profile));
  }

  /** Deletes all that is kept about a table. */
  public void forget(String place) {
    file.existing()
        .ifPresent(
            open ->
                open.write(
                    connection ->
                        Database.update(
                                connection, "DELETE FROM descriptions WHERE place = ?", place)
                            + Database.update(
                                connection, "DELETE FROM profiles WHERE place = ?", place)));
  }

  private static int update(Database database, String sql, @Nullable Object... values) {
    return database.write(connection -> Database.update(connection, sql, values));
  }

  @Override
  public void close() {
    file.close();
  }
}
