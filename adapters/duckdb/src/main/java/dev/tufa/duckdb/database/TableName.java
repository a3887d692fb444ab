package dev.tufa.duckdb.database;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import java.util.ArrayList;
import java.util.List;

/**
 * What queries call a database's table.
 *
 * @param schema the database's name; for any but its usual schema, the same as {@code fullSchema}
 * @param fullSchema the database's name, a dot, and the schema's own
 * @param place tells it from all other tables, whatever the source is called
 */
public record TableName(String schema, String fullSchema, String name, String place) {
  public static TableName of(
      String database, String server, String schema, boolean usual, String name) {
    String full = database + "." + schema;
    return new TableName(usual ? database : full, full, name, server + "#" + schema + "." + name);
  }

  public boolean liesIn(String other) {
    return schema.equalsIgnoreCase(other) || fullSchema.equalsIgnoreCase(other);
  }

  /**
   * Tufa's names ignore letter case, so those that differ in nothing else are numbered. None of
   * them keeps its name, which a query could mean for the other.
   */
  public static List<String> distinct(List<String> names) {
    Multiset<String> counts = TreeMultiset.create(String.CASE_INSENSITIVE_ORDER);
    counts.addAll(names);
    List<String> result = new ArrayList<>();
    for (String name : names) {
      String free = name;
      if (name.isEmpty() || counts.count(name) > 1) {
        int number = 1;
        while (counts.contains(name + "_" + number)) {
          number++;
        }
        free = name + "_" + number;
        counts.add(free);
      }
      result.add(free);
    }
    return result;
  }
}
