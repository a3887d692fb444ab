package dev.tufa.spark.sql;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.ImmutableMap;
import dev.tufa.core.Names;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The types of Spark that carry those of DuckDB, each in its engine's spelling. */
public final class SparkTypes {
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\(\\d+, ?\\d+\\)");
  private static final Pattern NESTED = Pattern.compile("(?s)(ARRAY|MAP|STRUCT)<(.+)>");
  private static final Pattern FIELD = Pattern.compile("(?s)(?:`((?:[^`]|``)*+)`|([^:]+)): ?(.+)");
  private static final ImmutableBiMap<String, String> SAME =
      ImmutableBiMap.<String, String>builder()
          .put("BOOLEAN", "BOOLEAN")
          .put("TINYINT", "TINYINT")
          .put("SMALLINT", "SMALLINT")
          .put("INTEGER", "INT")
          .put("BIGINT", "BIGINT")
          .put("FLOAT", "FLOAT")
          .put("DOUBLE", "DOUBLE")
          .put("VARCHAR", "STRING")
          .put("BLOB", "BINARY")
          .put("DATE", "DATE")
          .put("TIMESTAMP", "TIMESTAMP_NTZ")
          .put("TIMESTAMP WITH TIME ZONE", "TIMESTAMP")
          .buildOrThrow();

  /** Each of the texts sorts as its value does. */
  private static final ImmutableMap<String, String> CARRIED =
      ImmutableMap.of(
          "UTINYINT", "SMALLINT",
          "USMALLINT", "INT",
          "UINTEGER", "BIGINT",
          "UBIGINT", "DECIMAL(20,0)",
          "HUGEINT", "DECIMAL(38,0)",
          "JSON", "STRING",
          "TIME", "STRING",
          "UUID", "STRING");

  private SparkTypes() {}

  /** Where it is STRING, a value is carried as the text that DuckDB casts it to. */
  public static Optional<String> toSpark(String duckDbType) {
    var type = new Type(duckDbType);
    return type.equals(Type.INTERVAL) ? Optional.of("STRING") : carrier(type);
  }

  /** Takes a type as {@code DataType.sql()} spells it. */
  public static Optional<String> toDuckDb(String sparkType) {
    String type = sparkType.replaceFirst("( NOT NULL)?( COMMENT '(?:[^'\\\\]|\\\\.)*+')?$", "");
    Matcher nested = NESTED.matcher(type);
    if (DECIMAL.matcher(type).matches()) {
      return Optional.of(type.replace(" ", ""));
    } else if (!nested.matches()) {
      return type.matches("(VAR)?CHAR\\(\\d+\\)")
          ? Optional.of("VARCHAR")
          : Optional.ofNullable(SAME.inverse().get(type));
    }
    Stream<String> parts = Type.split(nested.group(2), true).stream();
    return switch (nested.group(1)) {
      case "ARRAY" -> joined("", parts.map(SparkTypes::toDuckDb), "[]");
      case "MAP" -> joined("MAP(", parts.map(SparkTypes::toDuckDb), ")");
      default -> joined("STRUCT(", parts.map(SparkTypes::fieldToDuckDb), ")");
    };
  }

  /** Whether both engines have the type, so that no other carries it or a part of it. */
  public static boolean isSame(String duckDbType) {
    var type = new Type(duckDbType);
    if (type.isList()) {
      return isSame(type.element().name());
    } else if (type.isMap()) {
      return type.parts().stream().allMatch(SparkTypes::isSame);
    } else if (type.isStruct()) {
      return !type.fields().isEmpty()
          && type.fields().values().stream().allMatch(field -> isSame(field.name()));
    }
    return type.isDecimal() || SAME.containsKey(type.name());
  }

  static Optional<String> carrier(Type type) {
    if (type.isList()) {
      return joined("ARRAY<", Stream.of(carrier(type.element())), ">");
    } else if (type.isMap()) {
      return joined("MAP<", type.parts().stream().map(part -> carrier(new Type(part))), ">");
    } else if (type.isStruct()) {
      return joined(
          "STRUCT<",
          type.fields().entrySet().stream()
              .map(
                  field ->
                      carrier(field.getValue())
                          .map(inner -> quoted(field.getKey()) + ": " + inner)),
          ">");
    }
    return type.isDecimal()
        ? Optional.of(type.name())
        : Optional.ofNullable(SAME.getOrDefault(type.name(), CARRIED.get(type.name())));
  }

  private static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  private static Optional<String> fieldToDuckDb(String text) {
    Matcher field = FIELD.matcher(text);
    if (!field.matches()) {
      return Optional.empty();
    }
    String name = field.group(1) == null ? field.group(2) : field.group(1).replace("``", "`");
    return toDuckDb(field.group(3)).map(type -> Names.quoted(name) + " " + type);
  }

  private static Optional<String> joined(String start, Stream<Optional<String>> parts, String end) {
    List<Optional<String>> all = parts.toList();
    return all.isEmpty() || all.contains(Optional.<String>empty())
        ? Optional.empty()
        : Optional.of(all.stream().map(Optional::orElseThrow).collect(joining(", ", start, end)));
  }
}
