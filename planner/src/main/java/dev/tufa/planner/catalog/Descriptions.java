package dev.tufa.planner.catalog;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.store.CatalogStore;
import dev.tufa.planner.engine.Table;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What one table and its columns hold, in words. */
public final class Descriptions {
  public static final int LONGEST = 10_000;

  /** Stands for the table itself where a column's name is wanted. */
  public static final String TABLE = "";

  private final Table table;
  private final CatalogStore store;
  private final Supplier<Map<String, CatalogStore.Note>> notes;

  /** Who wrote a description, in the order of their rank. */
  public enum Author {
    PERSON,
    SOURCE,
    MODEL
  }

  /** The description that stands. */
  public record Entry(String text, Author author) {}

  Descriptions(Table table, CatalogStore store) {
    this.table = table;
    this.store = store;
    this.notes =
        Suppliers.memoize(
            () -> table.identity().map(identity -> store.notes(identity.place())).orElse(Map.of()));
  }

  /** As the store had it when this object was first asked. */
  public Optional<Entry> of(String column) {
    Optional<CatalogStore.Note> note = Optional.ofNullable(notes.get().get(key(column)));
    return note.filter(own -> own.model().isEmpty())
        .map(own -> new Entry(own.text(), Author.PERSON))
        .or(() -> ofSource(column).map(text -> new Entry(text, Author.SOURCE)))
        .or(() -> note.map(written -> new Entry(written.text(), Author.MODEL)));
  }

  /** Saves a person's description. A blank one deletes theirs or a model's. */
  public void set(String column, String text) {
    if (text.length() > LONGEST) {
      throw new TufaException(
          ErrorCode.LIMIT_EXCEEDED,
          "A description may have at most %s. Shorten it."
              .formatted(Figures.count(LONGEST, "character")));
    } else if (text.isBlank()) {
      store.removeNote(place(), key(column));
    } else {
      store.saveNote(place(), key(column), new CatalogStore.Note(text, Optional.empty()));
    }
  }

  /** Saves a model's description, unless a person has written one. Returns whether it did. */
  boolean suggest(String column, String text, String model) {
    return store.saveNote(
        place(),
        key(column),
        new CatalogStore.Note(Ascii.truncate(text, LONGEST, "..."), Optional.of(model)));
  }

  /** Refuses a table that can have no descriptions. */
  String place() {
    return table
        .identity()
        .orElseThrow(
            () ->
                new TufaException(
                    ErrorCode.UNSUPPORTED,
                    "The table '%s' takes no comments, as it lies in no lasting place. Save a view of it, and comment on that."
                        .formatted(table.name())))
        .place();
  }

  Optional<String> ofSource(String column) {
    return Attempt.of(() -> column.equals(TABLE) ? table.remarks() : table.remarks(column))
        .value()
        .flatMap(remarks -> remarks)
        .filter(text -> !text.isBlank());
  }

  private static String key(String column) {
    return column.toLowerCase(Locale.ROOT);
  }
}
