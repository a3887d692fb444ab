package dev.tufa.spark.session;

import static java.util.Comparator.comparing;

import dev.tufa.spark.cluster.Catalog;
import dev.tufa.spark.cluster.Field;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Lists by SHOW, since the methods of Spark's own catalog open every table and run a job. */
record SessionCatalog(SparkSession session) implements Catalog {
  @Override
  public List<String> otherDatabases() {
    String current = unquoted(SparkErrors.worded(() -> session.catalog().currentDatabase()));
    return show("SHOW NAMESPACES").stream()
        .map(row -> unquoted(row.getString(0)))
        .filter(name -> !name.equalsIgnoreCase(current))
        .toList();
  }

  @Override
  public List<Entry> tables() {
    return show("SHOW TABLES").stream()
        .sorted(comparing(SessionCatalog::isTemporary))
        .map(SessionCatalog::entry)
        .toList();
  }

  @Override
  public List<Entry> tables(String database) {
    return show("SHOW TABLES IN " + Field.quoted(database)).stream()
        .filter(row -> !isTemporary(row))
        .map(SessionCatalog::entry)
        .toList();
  }

  @Override
  public List<Field> columns(Entry table) {
    return SparkErrors.worded(
        () ->
            Arrays.stream(session.table(table.sql()).schema().fields())
                .map(field -> new Field(field.name(), field.dataType().asNullable().sql()))
                .toList());
  }

  private List<Row> show(String command) {
    return SparkErrors.worded(() -> session.sql(command).collectAsList());
  }

  private static Entry entry(Row row) {
    String database = unquoted(row.getString(0));
    String name = row.getString(1);
    return new Entry(
        database,
        name,
        (database.isEmpty() ? "" : Field.quoted(database) + ".") + Field.quoted(name));
  }

  private static boolean isTemporary(Row row) {
    return row.getBoolean(2);
  }

  private static String unquoted(String name) {
    return name.startsWith("`") ? name.substring(1, name.length() - 1).replace("``", "`") : name;
  }
}
