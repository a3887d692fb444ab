package dev.tufa.spark.cluster;

/** A column, with its type as Spark SQL spells it. */
public record Field(String name, String type) {
  /** Its name in Spark SQL. */
  public String sql() {
    return quoted(name);
  }

  public static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }
}
