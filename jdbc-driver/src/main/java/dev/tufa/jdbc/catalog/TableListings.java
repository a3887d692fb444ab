package dev.tufa.jdbc.catalog;

import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Schemas;
import dev.tufa.planner.engine.Table;
import java.sql.DatabaseMetaData;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists schemas, tables and columns. */
public record TableListings(List<Table> all) {
  public static Listing tableTypes() {
    Listing listing = Heading.TABLE_TYPES.listing();
    Stream.of(Table.Kind.values())
        .map(TableListings::type)
        .sorted()
        .forEach(type -> listing.row().with("TABLE_TYPE", type));
    return listing;
  }

  public Listing schemas(@Nullable String schema) {
    Listing listing = Heading.SCHEMAS.listing();
    Schemas.of(all).stream()
        .filter(SearchPattern.of(schema))
        .forEach(name -> listing.row().with("TABLE_SCHEM", name));
    return listing;
  }

  public Listing tables(@Nullable String schema, @Nullable String name, String @Nullable [] types) {
    Listing listing = Heading.TABLES.listing();
    matching(schema, name).stream()
        .filter(
            table ->
                types == null || Stream.of(types).anyMatch(type(table.kind())::equalsIgnoreCase))
        .sorted(Comparator.comparing(table -> type(table.kind())))
        .forEach(
            table ->
                rowOf(table, listing)
                    .with("TABLE_TYPE", type(table.kind()))
                    .with("REMARKS", table.remarks().orElse(null)));
    return listing;
  }

  /** Whoever can connect can read every table. */
  public Listing privileges(@Nullable String schema, @Nullable String name) {
    Listing listing = Heading.TABLE_PRIVILEGES.listing();
    for (Table table : matching(schema, name)) {
      rowOf(table, listing)
          .with("GRANTEE", "PUBLIC")
          .with("PRIVILEGE", "SELECT")
          .with("IS_GRANTABLE", "NO");
    }
    return listing;
  }

  public Listing columns(@Nullable String schema, @Nullable String name, @Nullable String column) {
    Listing listing = Heading.COLUMNS.listing();
    List<Table> tables = matching(schema, name);
    Predicate<String> wanted = SearchPattern.of(column);
    boolean named = tables.size() == 1 && name != null && !name.contains("%");
    for (Table table : tables) {
      List<Column> columns = named ? table.columns() : readableColumns(table);
      for (int i = 0; i < columns.size(); i++) {
        if (wanted.test(columns.get(i).name())) {
          describe(columns.get(i), rowOf(table, listing))
              .with("REMARKS", table.remarks(columns.get(i).name()).orElse(null))
              .with("ORDINAL_POSITION", i + 1);
        }
      }
    }
    return listing;
  }

  private static Listing describe(Column column, Listing row) {
    JdbcType type = JdbcType.of(column);
    return row.with("COLUMN_NAME", column.name())
        .with("DATA_TYPE", column.jdbcType().getVendorTypeNumber())
        .with("TYPE_NAME", column.typeName())
        .with("COLUMN_SIZE", type.precision())
        .with("DECIMAL_DIGITS", type.scale())
        .with("NUM_PREC_RADIX", type.isNumber() ? 10 : null)
        .with("NULLABLE", DatabaseMetaData.columnNullable)
        .with("CHAR_OCTET_LENGTH", type.isText() ? type.precision() : null)
        .with("IS_NULLABLE", "YES")
        .with("IS_AUTOINCREMENT", "NO")
        .with("IS_GENERATEDCOLUMN", "NO");
  }

  /** One broken file must not hide a whole folder from a tool. Naming it gives its error. */
  private static List<Column> readableColumns(Table table) {
    try {
      return table.columns();
    } catch (TufaException e) {
      return List.of();
    }
  }

  private static Listing rowOf(Table table, Listing listing) {
    return listing.row().with("TABLE_SCHEM", table.schema()).with("TABLE_NAME", table.name());
  }

  private static String type(Table.Kind kind) {
    return kind == Table.Kind.SYSTEM ? "SYSTEM TABLE" : kind.name().replace('_', ' ');
  }

  private List<Table> matching(@Nullable String schema, @Nullable String name) {
    Predicate<String> schemaFits = SearchPattern.of(schema);
    Predicate<String> nameFits = SearchPattern.of(name);
    return all.stream()
        .filter(table -> schemaFits.test(table.schema()) && nameFits.test(table.name()))
        .sorted(Comparator.comparing(Table::schema).thenComparing(Table::name))
        .toList();
  }
}
