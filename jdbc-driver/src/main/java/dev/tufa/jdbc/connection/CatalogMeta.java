package dev.tufa.jdbc.connection;

import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Table;
import java.lang.reflect.Field;
import java.sql.DatabaseMetaData;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.avatica.MetaImpl;
import org.jspecify.annotations.Nullable;

/** Lists the schemas, tables and columns. Avatica gives the other listings, all empty. */
abstract class CatalogMeta extends MetaImpl {
  private static final String TABLE_TYPE = "TABLE";
  private static final String SYSTEM_TYPE = "SYSTEM TABLE";
  private static final Pattern PATTERN_PART = Pattern.compile("\\\\?(.)", Pattern.DOTALL);

  final LocalConnection local;

  CatalogMeta(LocalConnection connection) {
    super(connection);
    this.local = connection;
    connProps.setSchema(Table.DEFAULT_SCHEMA);
  }

  @Override
  public Map<DatabaseProperty, Object> getDatabaseProperties(ConnectionHandle handle) {
    return Map.of(DatabaseProperty.GET_S_Q_L_KEYWORDS, "CLASSIFY,ILIKE,INFER,LIMIT,MATCHES,MEANS");
  }

  @Override
  public MetaResultSet getTableTypes(ConnectionHandle handle) {
    return listing(
        MetaTableType.class,
        List.of(new MetaTableType(SYSTEM_TYPE), new MetaTableType(TABLE_TYPE)));
  }

  @Override
  public MetaResultSet getSchemas(ConnectionHandle handle, String catalog, Pat schema) {
    return listing(
        MetaSchema.class,
        Stream.concat(
                Stream.of(Table.DEFAULT_SCHEMA),
                local.backend().tables().stream().map(Table::schema))
            .filter(like(schema))
            .distinct()
            .sorted()
            .map(name -> new MetaSchema(null, name))
            .toList());
  }

  @Override
  public MetaResultSet getTables(
      ConnectionHandle handle, String catalog, Pat schema, Pat name, @Nullable List<String> types) {
    return listing(
        MetaTable.class,
        tables(schema, name).stream()
            .filter(table -> types == null || types.contains(type(table)))
            .map(table -> new MetaTable(null, table.schema(), table.name(), type(table)))
            .toList());
  }

  @Override
  public MetaResultSet getColumns(
      ConnectionHandle handle, String catalog, Pat schema, Pat name, Pat columnName) {
    List<Table> tables = tables(schema, name);
    Predicate<String> wanted = like(columnName);
    List<MetaColumn> rows = new ArrayList<>();
    for (Table table : tables) {
      List<Column> columns = tables.size() == 1 ? table.columns() : readableColumns(table);
      for (int i = 0; i < columns.size(); i++) {
        if (wanted.test(columns.get(i).name())) {
          rows.add(describe(table, columns.get(i), i + 1));
        }
      }
    }
    return listing(MetaColumn.class, rows);
  }

  private static String type(Table table) {
    return table.schema().equals(Table.SYSTEM_SCHEMA) ? SYSTEM_TYPE : TABLE_TYPE;
  }

  /** One broken file must not hide a whole folder from a tool. Naming it gives its error. */
  private static List<Column> readableColumns(Table table) {
    try {
      return table.columns();
    } catch (TufaException e) {
      return List.of();
    }
  }

  private static MetaColumn describe(Table table, Column column, int position) {
    return new MetaColumn(
        null,
        table.schema(),
        table.name(),
        column.name(),
        column.jdbcType().getVendorTypeNumber(),
        column.typeName(),
        column.precision(),
        column.scale(),
        10,
        DatabaseMetaData.columnNullable,
        null,
        position,
        "YES",
        "NO",
        "NO");
  }

  private List<Table> tables(Pat schema, Pat name) {
    Predicate<String> schemaFits = like(schema);
    Predicate<String> nameFits = like(name);
    return local.backend().tables().stream()
        .filter(table -> schemaFits.test(table.schema()) && nameFits.test(table.name()))
        .sorted(Comparator.comparing(Table::schema).thenComparing(Table::name))
        .toList();
  }

  /** A JDBC search pattern, which like names in SQL matches in any letter case. */
  private static Predicate<String> like(Pat pattern) {
    if (pattern.s == null) {
      return name -> true;
    }
    String regex =
        PATTERN_PART
            .matcher(pattern.s)
            .replaceAll(
                part ->
                    switch (part.group()) {
                      case "%" -> ".*";
                      case "_" -> ".";
                      default -> Matcher.quoteReplacement(Pattern.quote(part.group(1)));
                    });
    return Pattern.compile("(?ius)" + regex).asMatchPredicate();
  }

  private <T> MetaResultSet listing(Class<T> rowClass, List<T> rows) {
    List<Field> fields = List.of(rowClass.getFields());
    List<String> names = fields.stream().map(Field::getName).toList();
    return createResultSet(
        Map.of(),
        fieldMetaData(rowClass).columns,
        CursorFactory.record(rowClass, fields, names),
        new Frame(0, true, List.copyOf(rows)));
  }
}
