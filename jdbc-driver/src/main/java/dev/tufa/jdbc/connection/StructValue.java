package dev.tufa.jdbc.connection;

import java.sql.Struct;
import java.util.Map;

/** A row of fields as JDBC's struct. */
final class StructValue implements Struct {
  private final String typeName;
  private final Object[] fields;
  private final Map<?, ?> values;

  StructValue(String typeName, Object[] fields, Map<?, ?> values) {
    this.typeName = typeName;
    this.fields = fields;
    this.values = values;
  }

  @Override
  public String getSQLTypeName() {
    return typeName;
  }

  @Override
  public Object[] getAttributes() {
    return fields.clone();
  }

  @Override
  public Object[] getAttributes(Map<String, Class<?>> classes) {
    return getAttributes();
  }

  @Override
  public String toString() {
    return Spelling.of(values);
  }
}
