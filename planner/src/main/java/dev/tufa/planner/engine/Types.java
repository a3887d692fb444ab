package dev.tufa.planner.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableBiMap;
import dev.tufa.core.Names;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.AbstractSqlType;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Calcite's picture of the engine's types.
 *
 * <p>It serves validation only. No cast that Calcite adds reaches the engine, which coerces by its
 * own rules, and a result's types are read from the engine.
 */
public final class Types extends SqlTypeFactoryImpl {
  private static final int MAX_DIGITS = 38;
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");
  private static final Pattern FIELD =
      Pattern.compile("\\s*(?:\"((?:[^\"]|\"\")*+)\"|(\\S+)) (.*)", Pattern.DOTALL);
  private static final ImmutableBiMap<String, SqlTypeName> PLAIN =
      ImmutableBiMap.<String, SqlTypeName>builder()
          .put("BOOLEAN", SqlTypeName.BOOLEAN)
          .put("TINYINT", SqlTypeName.TINYINT)
          .put("SMALLINT", SqlTypeName.SMALLINT)
          .put("INTEGER", SqlTypeName.INTEGER)
          .put("BIGINT", SqlTypeName.BIGINT)
          .put("FLOAT", SqlTypeName.REAL)
          .put("DOUBLE", SqlTypeName.DOUBLE)
          .put("VARCHAR", SqlTypeName.VARCHAR)
          .put("BLOB", SqlTypeName.VARBINARY)
          .put("DATE", SqlTypeName.DATE)
          .put("TIME", SqlTypeName.TIME)
          .put("TIMESTAMP", SqlTypeName.TIMESTAMP)
          .put("TIMESTAMP WITH TIME ZONE", SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE)
          .buildOrThrow();

  public Types() {
    super(
        new RelDataTypeSystemImpl() {
          @Override
          public int getMaxPrecision(SqlTypeName name) {
            return name == SqlTypeName.DECIMAL ? MAX_DIGITS : super.getMaxPrecision(name);
          }

          @Override
          public int getMaxScale(SqlTypeName name) {
            return name == SqlTypeName.DECIMAL ? MAX_DIGITS : super.getMaxScale(name);
          }
        });
  }

  /** The type that the engine calls by this name. It allows NULL, as all the engine's types do. */
  public RelDataType named(String name) {
    return enforceTypeWithNullability(parse(name), true);
  }

  /** The engine's name for a type; empty for that of a bare NULL, or a mixture of types. */
  public static Optional<String> nameOf(RelDataType type) {
    if (type instanceof Opaque) {
      return Optional.of(type.getFullTypeString());
    }
    return switch (type.getSqlTypeName()) {
      case CHAR -> Optional.of("VARCHAR");
      case BINARY -> Optional.of("BLOB");
      case INTERVAL_DAY_SECOND -> Optional.of("INTERVAL");
      case DECIMAL -> Optional.of("DECIMAL(" + type.getPrecision() + "," + type.getScale() + ")");
      case ARRAY -> nameOf(requireNonNull(type.getComponentType())).map(element -> element + "[]");
      case ROW ->
          Optional.of(
              type.getFieldList().stream()
                  .map(
                      field ->
                          Names.quoted(field.getName())
                              + " "
                              + nameOf(field.getType()).orElse("INTEGER"))
                  .collect(joining(", ", "STRUCT(", ")")));
      default -> Optional.ofNullable(PLAIN.inverse().get(type.getSqlTypeName()));
    };
  }

  @Override
  public Charset getDefaultCharset() {
    return UTF_8;
  }

  /** Never refuses: whether types mix, as in a CASE or a UNION, is for the engine to say. */
  @Override
  public RelDataType leastRestrictive(List<RelDataType> types, SqlTypeMappingRule rule) {
    List<RelDataType> known =
        types.stream()
            .filter(type -> type.getSqlTypeName() != SqlTypeName.NULL)
            .distinct()
            .toList();
    if (known.isEmpty()) {
      return types.get(0);
    }
    RelDataType common = known.size() == 1 ? known.get(0) : super.leastRestrictive(known, rule);
    if (common == null) {
      common = createSqlType(SqlTypeName.ANY);
    } else if (SqlTypeUtil.inCharFamily(common)) {
      // Calcite would pad the literals of a CHAR.
      common = createSqlType(SqlTypeName.VARCHAR);
    }
    return common.isStruct() ? common : createTypeWithNullability(common, true);
  }

  private RelDataType parse(String name) {
    SqlTypeName plain = PLAIN.get(name);
    if (plain != null) {
      return createSqlType(plain);
    }
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      return createSqlType(
          SqlTypeName.DECIMAL,
          Integer.parseInt(decimal.group(1)),
          Integer.parseInt(decimal.group(2)));
    }
    if (name.equals("INTERVAL")) {
      return createSqlIntervalType(
          new SqlIntervalQualifier(TimeUnit.DAY, TimeUnit.SECOND, SqlParserPos.ZERO));
    }
    if (name.endsWith("[]")) {
      return createArrayType(named(name.substring(0, name.length() - 2)), -1);
    }
    if (name.startsWith("STRUCT(") && name.endsWith(")")) {
      return struct(name);
    }
    return canonize(new Opaque(name));
  }

  private RelDataType struct(String name) {
    // This kind lets a query write address.city without naming the table.
    Builder struct = builder().kind(StructKind.PEEK_FIELDS_NO_EXPAND);
    for (String text : splitFields(name.substring("STRUCT(".length(), name.length() - 1))) {
      Matcher field = FIELD.matcher(text);
      if (!field.matches()) {
        return canonize(new Opaque(name));
      }
      struct.add(
          field.group(1) == null ? field.group(2) : field.group(1).replace("\"\"", "\""),
          named(field.group(3)));
    }
    return struct.build();
  }

  /** Cuts at the commas that stand outside parentheses and quotes. */
  private static List<String> splitFields(String text) {
    List<String> fields = new ArrayList<>();
    int start = 0;
    int depth = 0;
    char quote = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (quote != 0) {
        quote = c == quote ? 0 : quote;
      } else if (c == '"' || c == '\'') {
        quote = c;
      } else if (c == '(' || c == ')') {
        depth += c == '(' ? 1 : -1;
      } else if (c == ',' && depth == 0) {
        fields.add(text.substring(start, i));
        start = i + 1;
      }
    }
    fields.add(text.substring(start));
    return fields;
  }

  /** A type that Calcite has no word for, such as HUGEINT or JSON. */
  private static final class Opaque extends AbstractSqlType {
    private final String name;

    Opaque(String name) {
      super(SqlTypeName.ANY, true, null);
      this.name = name;
      computeDigest();
    }

    @Override
    protected void generateTypeString(StringBuilder text, boolean withDetail) {
      text.append(name);
    }
  }
}
