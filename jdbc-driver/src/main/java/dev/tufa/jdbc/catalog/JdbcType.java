package dev.tufa.jdbc.catalog;

import com.google.common.base.Splitter;
import dev.tufa.planner.engine.Column;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.OffsetDateTime;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * A column's type as JDBC describes it.
 *
 * @param javaClass what {@code getObject} gives
 * @param precision the most digits of a number, and the most characters of anything else
 */
public record JdbcType(Class<?> javaClass, int precision, int scale) {
  private static final int UNLIMITED = Integer.MAX_VALUE;
  private static final int MOST_DIGITS = 38;
  private static final int MICROSECONDS = 6;

  /** Tools make a column as wide as this, so a text's true limit will not do. */
  private static final int USUAL_WIDTH = 40;

  /** For each JDBC type, the closest comes first. */
  private static final String NAMES =
      "BOOLEAN,TINYINT,SMALLINT,UTINYINT,INTEGER,USMALLINT,BIGINT,UINTEGER,DECIMAL,HUGEINT,UBIGINT,UHUGEINT,FLOAT,DOUBLE,"
          + "VARCHAR,JSON,UUID,INTERVAL,BLOB,DATE,TIME,TIMESTAMP,TIMESTAMP WITH TIME ZONE,STRUCT,MAP";

  public static JdbcType of(Column column) {
    return switch (column.jdbcType()) {
      case BOOLEAN -> new JdbcType(Boolean.class, 1, 0);
      case TINYINT -> new JdbcType(Integer.class, 3, 0);
      case SMALLINT -> new JdbcType(Integer.class, 5, 0);
      case INTEGER -> new JdbcType(Integer.class, 10, 0);
      case BIGINT -> new JdbcType(Long.class, 19, 0);
      case REAL -> new JdbcType(Float.class, 9, 0);
      case FLOAT, DOUBLE -> new JdbcType(Double.class, 17, 0);
      case DECIMAL, NUMERIC ->
          new JdbcType(
              BigDecimal.class,
              column.precision() == 0 ? MOST_DIGITS : column.precision(),
              column.scale());
      case CHAR, VARCHAR -> new JdbcType(String.class, UNLIMITED, 0);
      case BINARY, VARBINARY, BLOB -> new JdbcType(byte[].class, UNLIMITED, 0);
      case DATE -> new JdbcType(Date.class, 10, 0);
      case TIME -> new JdbcType(Time.class, 15, MICROSECONDS);
      case TIMESTAMP -> new JdbcType(Timestamp.class, 26, MICROSECONDS);
      case TIMESTAMP_WITH_TIMEZONE -> new JdbcType(OffsetDateTime.class, 32, MICROSECONDS);
      case ARRAY -> new JdbcType(Array.class, 0, 0);
      case STRUCT -> new JdbcType(Struct.class, 0, 0);
      default -> new JdbcType(Object.class, 0, 0);
    };
  }

  public boolean isNumber() {
    return Number.class.isAssignableFrom(javaClass);
  }

  public boolean isText() {
    return javaClass == String.class;
  }

  /** With room for a sign and a point, or for "false". */
  public int displaySize() {
    return precision == 0 || precision == UNLIMITED
        ? USUAL_WIDTH
        : Math.max(5, precision + (isNumber() ? 2 : 0));
  }

  /** The types that columns can have. A list's type is its element's, with brackets. */
  public static Listing listing() {
    Listing listing = Heading.TYPES.listing();
    Stream.concat(
            Splitter.on(',')
                .splitToStream(NAMES)
                .map(name -> new Column(name, name, Column.jdbcTypeOf(name), 0, 0)),
            Stream.of(new Column("ARRAY", "ARRAY", JDBCType.ARRAY, 0, 0)))
        .sorted(Comparator.comparing(column -> column.jdbcType().getVendorTypeNumber()))
        .forEach(column -> of(column).describe(column, listing.row()));
    return listing;
  }

  private void describe(Column column, Listing row) {
    String name = column.typeName();
    boolean decimal = name.equals("DECIMAL");
    String prefix = isText() ? "'" : scale > 0 || javaClass == Date.class ? name + " '" : null;
    row.with("TYPE_NAME", name)
        .with("DATA_TYPE", column.jdbcType().getVendorTypeNumber())
        .with("PRECISION", precision)
        .with("LITERAL_PREFIX", prefix)
        .with("LITERAL_SUFFIX", prefix == null ? null : "'")
        .with("CREATE_PARAMS", decimal ? "precision,scale" : null)
        .with("NULLABLE", DatabaseMetaData.typeNullable)
        .with("CASE_SENSITIVE", isText())
        .with(
            "SEARCHABLE",
            name.equals("VARCHAR")
                ? DatabaseMetaData.typeSearchable
                : DatabaseMetaData.typePredBasic)
        .with("UNSIGNED_ATTRIBUTE", isNumber() && name.startsWith("U"))
        .with("FIXED_PREC_SCALE", false)
        .with("AUTO_INCREMENT", false)
        .with("MINIMUM_SCALE", 0)
        .with("MAXIMUM_SCALE", decimal ? MOST_DIGITS : scale)
        .with("NUM_PREC_RADIX", isNumber() ? 10 : null);
  }
}
