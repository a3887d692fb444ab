package dev.tufa.core;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Writes names for SQL and for messages, and helps with those that a user mistyped. */
public final class Names {
  private static final int MOST_LISTED = 30;

  private Names() {}

  /** As an identifier of SQL, Tufa's or the engine's. */
  public static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** The known name that the given one is most likely a slip for, if any is close. */
  public static Optional<String> nearest(String name, Collection<String> known) {
    var distance = new DamerauLevenshteinDistance();
    ToIntFunction<String> edits =
        other -> distance.apply(name.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
    return known.stream()
        .filter(other -> edits.applyAsInt(other) <= Math.max(1, (name.length() + 1) / 3))
        .min(Comparator.comparingInt(edits));
  }

  /** "Did you mean 'x'? ", or nothing when no known name is close. */
  public static String didYouMean(String name, Collection<String> known) {
    return nearest(name, known).map(near -> "Did you mean '" + near + "'? ").orElse("");
  }

  /** The names between commas, cut short if there are too many to read. */
  public static String list(Collection<String> names) {
    String shown = names.stream().limit(MOST_LISTED).collect(joining(", "));
    int more = names.size() - MOST_LISTED;
    return more > 0 ? shown + " and " + more + " more" : shown;
  }
}
