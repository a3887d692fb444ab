package dev.tufa.spark.sql;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The functions of texts, but for those that take a pattern. */
final class Texts {
  /** Unicode's space separators, which DuckDB trims. */
  private static final String SPACES =
      Literals.string(characters(c -> Character.getType(c) == Character.SPACE_SEPARATOR));

  /** DuckDB maps each letter by itself, and to one letter. Spark does not for these two. */
  static final String LOWER = "lower(replace(replace(#1, 'İ', 'i'), 'Σ', 'σ'))";

  private Texts() {}

  static void addTo(Spellings table) {
    table.add(
        "||",
        "LIST LIST",
        call -> "concat(" + Value.list(call.casts().to(call.type(), call.operands())) + ")");
    table.add("||", "SHOWN SHOWN", call -> ofText(call).fill("concat(#1, #2)"));
    table.add(
        "concat", "SHOWN...", call -> "concat_ws('', " + Value.list(ofText(call).operands()) + ")");
    table.add(
        "concat_ws", "TEXT SHOWN...", call -> "concat_ws(" + Value.list(call.operands()) + ")");
    table.add("length|len|char_length|character_length", "TEXT", "length(#1)");
    table.add("strlen", "TEXT", "octet_length(#1)");
    table.add("lower|lcase", "TEXT", LOWER);
    table.add("upper|ucase", "TEXT", upper());
    table.add("trim", "TEXT", "btrim(#1, " + SPACES + ")");
    table.add("ltrim", "TEXT", "trim(LEADING " + SPACES + " FROM #1)");
    table.add("rtrim", "TEXT", "trim(TRAILING " + SPACES + " FROM #1)");
    table.add("trim", "TEXT TEXT", "btrim(#1, #2)");
    table.add("ltrim", "TEXT TEXT", "trim(LEADING #2 FROM #1)");
    table.add("rtrim", "TEXT TEXT", "trim(TRAILING #2 FROM #1)");
    table.add("substring|substr", "TEXT WHOLE", "substring(#1, #2)");
    table.add("substring|substr", "TEXT WHOLE WHOLE", Texts::substring);
    table.add(
        "[]|array_extract|list_extract",
        "TEXT WHOLE",
        "CASE WHEN #2 = 0 OR #2 < -length(#1) THEN left(#1, 0) ELSE substring(#1, #2, 1) END");
    table.add("left", "TEXT WHOLE", "left(#1, if(#2 < 0, length(#1) + #2, #2))");
    table.add(
        "right",
        "TEXT WHOLE",
        "CASE WHEN #2 < 0 THEN substring(#1, 1 - #2) WHEN #2 >= 0 THEN right(#1, #2) END");
    table.add(
        "lpad|rpad",
        "TEXT WHOLE TEXT",
        call ->
            call.fill(
                "CASE WHEN #3 = '' AND #2 > length(#1) THEN %s ELSE %s(#1, greatest(#2, #2 * 0), #3) END"
                    .formatted(
                        Literals.failure("An empty text cannot pad another."), call.name())));
    table.add("repeat", "TEXT WHOLE", "repeat(#1, #2)");
    table.add("replace", "TEXT TEXT TEXT", "replace(#1, #2, #3)");
    // Spark's translate takes a NUL for the mark of a character to drop.
    table.add(
        "translate",
        "TEXT TEXT TEXT",
        call -> {
          if (call.constant(2).indexOf('\0') >= 0) {
            throw call.refusal();
          }
          return call.fill("translate(#1, #2, #3)");
        });
    table.add(
        "reverse",
        "TEXT",
        "CASE WHEN length(#1) = octet_length(#1) THEN reverse(#1) ELSE array_join(reverse(regexp_extract_all(#1, '\\\\X', 0)), '') END");
    table.add("contains", "TEXT TEXT", "contains(#1, #2)");
    table.add("starts_with|prefix", "TEXT TEXT", "startswith(#1, #2)");
    table.add("ends_with|suffix", "TEXT TEXT", "endswith(#1, #2)");
    table.add("strpos|instr|position", "TEXT TEXT", "instr(#1, #2)");
    table.add("string_split|str_split|string_to_array|split", "TEXT TEXT", Texts::split);
    table.add(
        "split_part",
        "TEXT TEXT WHOLE",
        call ->
            Template.fill(
                "CASE WHEN #1 IS NULL OR #2 IS NULL THEN NULL ELSE coalesce(try_element_at(#3, CAST(nullif(#2, 0) AS INT)), '') END",
                call.operand(0),
                call.operand(2),
                new Value(split(call), Type.VARCHAR.list())));
    table.add("ascii", "TEXT", "ascii(#1)");
    table.add("unicode|ord", "TEXT", "if(#1 = '', -1, ascii(#1))");
    table.add("chr", "WHOLE", "decode(unhex(lpad(hex(#1), 8, '0')), 'UTF-32')");
    // DuckDB counts edits of bytes.
    table.add(
        "levenshtein|editdist3",
        "TEXT TEXT",
        "levenshtein(decode(CAST(#1 AS BINARY), 'ISO-8859-1'), decode(CAST(#2 AS BINARY), 'ISO-8859-1'))");
    table.add("md5", "TEXT", "md5(#1)");
    table.add("sha1", "TEXT", "sha1(#1)");
    table.add("sha256", "TEXT", "sha2(#1, 256)");
  }

  /** These join blobs and lists too. */
  private static Call ofText(Call call) {
    if (call.type().isNested() || call.type().is("BLOB")) {
      throw SparkSql.refusal(call.name() + " that gives " + call.type());
    }
    return call;
  }

  /** A letter whose capital is several letters takes its simple capital, or stays. */
  private static String upper() {
    String special =
        characters(
            c ->
                Character.toString(c).toUpperCase(Locale.ROOT).length() > 1
                    && Character.toUpperCase(c) != c);
    var capitals = new StringBuilder();
    special.chars().map(Character::toUpperCase).forEach(capitals::appendCodePoint);
    return """
        CASE WHEN length(upper(#1)) = length(#1) THEN upper(#1) ELSE array_join(transform(\
        regexp_extract_all(#1, '(?s).', 0), letter -> \
        if(length(upper(letter)) = 1, upper(letter), translate(letter, 'ß%s', 'ẞ%s'))), '') END"""
        .formatted(special, capitals);
  }

  /** A negative length counts back from the start. */
  private static String substring(Call call) {
    if (call.operands().stream()
        .skip(1)
        .allMatch(value -> value.text().orElse("").matches("[1-9]\\d{0,8}"))) {
      return call.fill("substring(#1, #2, #3)");
    }
    String start = "if(#2 < 0, length(#1) + #2, #2 - 1)";
    String first = "greatest(%s + least(#3, 0), 0)".formatted(start);
    return call.fill(
        "CASE WHEN #2 + #3 IS NOT NULL THEN substring(#1, %1$s + 1, greatest(%2$s + greatest(#3, 0) - %1$s, 0)) END"
            .formatted(first, start));
  }

  private static String split(Call call) {
    String separator = call.constant(1);
    return call.fill(
        separator.isEmpty()
            ? "if(#1 = '', array(''), regexp_extract_all(#1, '(?s).', 0))"
            : "split(#1, " + Literals.string(Pattern.quote(separator)) + ", -1)");
  }

  private static String characters(IntPredicate wanted) {
    // Both kinds lie below the ideographs.
    return IntStream.rangeClosed(0, 0x3000)
        .filter(wanted)
        .mapToObj(Character::toString)
        .collect(joining());
  }
}
