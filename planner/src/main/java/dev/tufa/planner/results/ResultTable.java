package dev.tufa.planner.results;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Suppliers;
import com.google.common.collect.Streams;
import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.ForeignTable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.JDBCType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A result's file as a table. The engine may read only the sources, so the rows are copied in. */
final class ResultTable implements ForeignTable {
  private static final Supplier<ObjectMapper> JSON =
      Suppliers.memoize(
          () ->
              new ObjectMapper(
                  JsonFactory.builder()
                      .streamReadConstraints(
                          StreamReadConstraints.builder()
                              .maxStringLength(Integer.MAX_VALUE)
                              .maxNameLength(Integer.MAX_VALUE)
                              .build())
                      .build()));

  private final String name;
  private final Path file;
  private final Engine engine;
  private final Supplier<List<Column>> columns = Suppliers.memoize(this::readColumns);

  ResultTable(String name, Path file, Engine engine) {
    this.name = name;
    this.file = file;
    this.engine = engine;
  }

  @Override
  public String schema() {
    return Results.SCHEMA;
  }

  @Override
  public String name() {
    return name;
  }

  /** So that the catalog neither profiles it nor looks for joins to it. */
  @Override
  public Kind kind() {
    return Kind.SYSTEM;
  }

  @Override
  public List<Column> columns() {
    return columns.get();
  }

  @Override
  public String sql() {
    return engine.table(schema(), name, columns(), List::of).sql();
  }

  private List<Column> readColumns() {
    try (JsonParser json = JSON.get().createParser(file.toFile())) {
      return heading(json);
    } catch (IOException | IllegalArgumentException e) {
      throw lost("cannot be read", e);
    }
  }

  private List<Column> heading(JsonParser json) throws IOException {
    if (json.nextToken() == null) {
      throw lost("was deleted to make room for newer ones", null);
    }
    JsonNode heading = json.readValueAsTree();
    if (heading.required("version").asInt() > ResultWriter.VERSION) {
      throw lost("was kept by a newer Tufa", null);
    }
    return Streams.zip(
            Streams.stream(heading.required("names")),
            Streams.stream(heading.required("types")),
            (title, type) -> Column.of(title.asText(), type.asText()))
        .toList();
  }

  @Override
  public void read(
      Demand demand, Cancellation cancellation, Consumer<List<@Nullable Object>> rows) {
    try (JsonParser json = JSON.get().createParser(file.toFile())) {
      List<Column> all = heading(json);
      long count = 0;
      for (; count < demand.rows() && json.nextToken() == JsonToken.START_ARRAY; count++) {
        JsonNode row = json.readValueAsTree();
        List<@Nullable Object> values = new ArrayList<>();
        for (int column : demand.columns()) {
          values.add(value(row.required(column), all.get(column).jdbcType()));
        }
        rows.accept(values);
      }
      if (count < demand.rows() && json.getValueAsLong(-1) != count) {
        throw lost("is damaged", null);
      }
    } catch (IOException | IllegalArgumentException e) {
      throw lost("cannot be read", e);
    }
  }

  private static @Nullable Object value(JsonNode cell, JDBCType type) throws IOException {
    if (cell.isNull()) {
      return null;
    } else if (cell.isContainerNode()) {
      return cell.toString();
    }
    return switch (type) {
      case BOOLEAN -> Boolean.valueOf(cell.asText());
      case TINYINT, SMALLINT, INTEGER, BIGINT -> Long.valueOf(cell.asText());
      case REAL -> Float.valueOf(cell.asText());
      case DOUBLE -> Double.valueOf(cell.asText());
      case VARBINARY -> cell.binaryValue();
      default -> cell.asText();
    };
  }

  private TufaException lost(String how, @Nullable Exception cause) {
    return new TufaException(
        ErrorCode.BAD_SOURCE,
        "The result %s.%s %s. Run its query again.".formatted(schema(), name, how),
        cause);
  }
}
