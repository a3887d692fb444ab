package dev.tufa.spark.session;

import dev.tufa.spark.cluster.Catalog;
import dev.tufa.spark.cluster.Field;
import java.util.List;

/** Stands for the catalog of a session whose tables are not to be seen. */
record EmptyCatalog() implements Catalog {
  @Override
  public List<String> otherDatabases() {
    return List.of();
  }

  @Override
  public List<Entry> tables() {
    return List.of();
  }

  @Override
  public List<Entry> tables(String database) {
    return List.of();
  }

  @Override
  public List<Field> columns(Entry table) {
    throw new IllegalArgumentException("No table was listed");
  }
}
