package dev.tufa.spark.cluster;

import java.util.List;

/** The tables and views of a Spark session's current catalog. */
public interface Catalog {
  /**
   * A table or a view.
   *
   * @param database empty for a temporary view
   * @param sql its name in Spark SQL
   */
  record Entry(String database, String name, String sql) {}

  /** The databases but for the current one. */
  List<String> otherDatabases();

  /** The tables that need no qualifier: those of the current database, then temporary views. */
  List<Entry> tables();

  List<Entry> tables(String database);

  List<Field> columns(Entry table);
}
