package dev.tufa.planner.catalog.join;

import com.google.common.collect.ImmutableSet;
import dev.tufa.planner.catalog.Summaries;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Profile;
import dev.tufa.planner.engine.Table;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A column that could hold keys, and what its names say that they stand for.
 *
 * @param prefix the words that its values have before their number, as in lead-0042
 * @param isUnique whether few enough of its values repeat for others to refer to it
 */
record KeyColumn(Table table, Column column, Shape shape, List<String> prefix, boolean isUnique) {
  private static final int LONGEST_KEY = 80;
  private static final double UNIQUE_SHARE = 0.9;
  private static final ImmutableSet<String> KEY_WORDS =
      ImmutableSet.of(
          "id", "key", "pk", "fk", "no", "nr", "num", "number", "code", "ref", "reference");
  private static final Pattern NUMBERED = Pattern.compile("([^\\d-]\\D*)?\\d+(?:\\.0+)?");
  private static final Pattern WHOLE = Pattern.compile("-?\\d+(\\.0+)?");

  /** What most of its values look like. */
  enum Shape {
    NUMBER,
    /** Texts such as 0042. */
    DIGITS,
    /** Texts such as lead-0042. */
    PREFIXED,
    TEXT
  }

  static Optional<KeyColumn> of(Table table, Column column, Profile profile) {
    return profile
        .of(column.name())
        .filter(values -> values.samples().size() > 1 && values.meanLength() <= LONGEST_KEY)
        .flatMap(
            values -> {
              List<String> examples =
                  Summaries.examples(values).stream().map(String::strip).toList();
              boolean unique =
                  values.distinct()
                      >= UNIQUE_SHARE * (double) (profile.rowsRead() - values.nulls());
              return shape(column, examples)
                  .map(
                      shape ->
                          new KeyColumn(
                              table,
                              column,
                              shape,
                              shape == Shape.PREFIXED ? prefix(examples) : List.of(),
                              unique));
            });
  }

  private static Optional<Shape> shape(Column column, List<String> examples) {
    if (column.isNumber()) {
      return examples.stream().allMatch(WHOLE.asMatchPredicate())
          ? Optional.of(Shape.NUMBER)
          : Optional.empty();
    } else if (!column.typeName().matches("(?s)VARCHAR|UUID|ENUM.*")) {
      return Optional.empty();
    }
    return Optional.of(
        most(examples, WHOLE)
            ? Shape.DIGITS
            : most(examples, NUMBERED) ? Shape.PREFIXED : Shape.TEXT);
  }

  private static boolean most(List<String> examples, Pattern pattern) {
    return 2 * examples.stream().filter(pattern.asMatchPredicate()).count() >= examples.size();
  }

  /** Only words that several values share: the names before house numbers are no prefix. */
  private static List<String> prefix(List<String> examples) {
    List<String> words =
        examples.stream()
            .filter(NUMBERED.asMatchPredicate())
            .flatMap(value -> letters(value.toLowerCase(Locale.ROOT)).stream().distinct())
            .toList();
    return words.stream()
        .distinct()
        .filter(word -> Collections.frequency(words, word) > 1)
        .toList();
  }

  boolean isNumber() {
    return shape == Shape.NUMBER;
  }

  /** Whether equal values may well be chance, as they are between two columns of counts. */
  boolean isBareNumber() {
    return shape == Shape.NUMBER || shape == Shape.DIGITS;
  }

  List<Cleaning> cleanings() {
    return switch (shape) {
      case NUMBER -> List.of(Cleaning.NUMBER);
      // Without its punctuation, 1.5 would be 15.
      case DIGITS -> List.of(Cleaning.NONE, Cleaning.CASE, Cleaning.NUMBER);
      case PREFIXED -> List.of(Cleaning.values());
      case TEXT -> List.of(Cleaning.NONE, Cleaning.CASE, Cleaning.PUNCTUATION);
    };
  }

  /** Whether its name or its prefix marks it as a key, where price and age are none. */
  boolean looksLikeKey() {
    return shape == Shape.PREFIXED || letters(column.name()).stream().anyMatch(KEY_WORDS::contains);
  }

  /** What the column itself says that it identifies: "customer" for customer_id, nothing for id. */
  List<String> ownSubject() {
    return Stream.concat(letters(column.name()).stream(), prefix.stream())
        .filter(word -> !KEY_WORDS.contains(word))
        .toList();
  }

  List<String> tableWords() {
    return letters(table.name());
  }

  /** A name such as customerid ends in a word of its own. */
  private static List<String> letters(String name) {
    return Summaries.words(name).stream()
        .filter(word -> Character.isLetter(word.codePointAt(0)))
        .flatMap(
            word ->
                word.matches(".{4,}(?<![aeioul])id|.{6,}id")
                    ? Stream.of(word.substring(0, word.length() - 2), "id")
                    : Stream.of(word))
        .toList();
  }
}
