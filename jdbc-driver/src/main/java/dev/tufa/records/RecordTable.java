package dev.tufa.records;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.ForeignRows;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.ForeignTable;
import dev.tufa.planner.engine.TableIdentity;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Records as a table, with a column for each component. Each statement reads them anew. */
public final class RecordTable implements ForeignTable {
  private final String name;
  private final Class<? extends Record> type;
  private final Iterable<? extends Record> records;
  private final List<Column> columns;
  private final List<Method> accessors;

  public RecordTable(
      String name, Class<? extends Record> type, Iterable<? extends Record> records) {
    this.name = name;
    this.type = type;
    this.records = records;
    List<RecordComponent> components = List.of(type.getRecordComponents());
    this.columns =
        components.stream().map(each -> Column.of(each.getName(), RecordTypes.of(each))).toList();
    this.accessors = components.stream().map(RecordComponent::getAccessor).toList();
    accessors.forEach(Method::trySetAccessible);
  }

  @Override
  public String schema() {
    return DEFAULT_SCHEMA;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public String sql() {
    return ForeignRows.placeholder(this);
  }

  @Override
  public void read(
      Demand demand, Cancellation cancellation, Consumer<List<@Nullable Object>> rows) {
    List<Method> wanted = demand.columns().asList().stream().map(accessors::get).toList();
    try {
      for (Record record : Iterables.limit(records, Ints.saturatedCast(demand.rows()))) {
        List<@Nullable Object> row = new ArrayList<>(wanted.size());
        for (Method accessor : wanted) {
          row.add(carried(accessor.invoke(record)));
        }
        rows.accept(row);
      }
    } catch (TufaException e) {
      throw e;
    } catch (ReflectiveOperationException | JsonProcessingException | RuntimeException e) {
      throw new TufaException(
          ErrorCode.BAD_SOURCE,
          "Cannot read the records of the table '%s' (%s). They must be of one class, not null, and not changed while a statement reads them."
              .formatted(name, Throwables.getRootCause(e)),
          e);
    }
  }

  private static @Nullable Object carried(@Nullable Object value) throws JsonProcessingException {
    if (value instanceof Record || value instanceof Collection) {
      return Mapping.JSON.writeValueAsString(value);
    } else if (value instanceof Temporal || value instanceof Enum) {
      return Mapping.JSON.convertValue(value, String.class);
    }
    return value;
  }

  @Override
  public Optional<TableIdentity> identity() {
    return Optional.of(TableIdentity.at("records:" + type.getName() + "#" + name));
  }
}
