package dev.tufa.duckdb;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.TableIdentity;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;

/** A copy of Arrow vectors, which lasts as long as the engine. */
record ArrowTable(@Override String name, @Override List<Column> columns, @Override String sql)
    implements Table {
  static Table of(String name, VectorSchemaRoot rows, Database database) {
    if (rows.getFieldVectors().isEmpty()
        || rows.getSchema().getFields().stream().anyMatch(ArrowTable::hasDictionary)) {
      throw new TufaException(
          ErrorCode.BAD_SOURCE,
          "The Arrow table '%s' needs at least one column, and none that is dictionary-encoded. Decode those first."
              .formatted(name));
    }
    String copy = "arrow_" + UUID.randomUUID().toString().replace("-", "");
    database.load(copy, rows, rows.getVector(0).getAllocator());
    return new ArrowTable(name, database.describe("SELECT * FROM " + copy), copy);
  }

  private static boolean hasDictionary(Field field) {
    return field.getDictionary() != null
        || field.getChildren().stream().anyMatch(ArrowTable::hasDictionary);
  }

  @Override
  public String schema() {
    return DEFAULT_SCHEMA;
  }

  /** Nothing but its name and its columns tells it from another program's. */
  @Override
  public Optional<TableIdentity> identity() {
    return Optional.of(
        TableIdentity.at(
            "arrow:" + Fingerprint.of(columns.stream().map(Column::name).toList()) + "#" + name));
  }
}
