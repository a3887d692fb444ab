package dev.tufa.jdbc.remote;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tufa.Progress;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server's answer to a {@link Request}: a value of the type that it asks for, or a failure. */
public record Reply<T>(@Nullable T value, @Nullable Failure failure) {
  /** A {@link TufaException}, whose kind goes by SQLState since that never changes. */
  public record Failure(String state, String message) {
    public static Failure of(TufaException failure) {
      return new Failure(failure.code().sqlState(), failure.getMessage());
    }

    TufaException exception() {
      return new TufaException(
          Stream.of(ErrorCode.values())
              .filter(code -> code.sqlState().equals(state))
              .findFirst()
              .orElse(ErrorCode.INTERNAL),
          message);
    }
  }

  /** The value of a request that has nothing to tell. */
  public record Done() {}

  /** What a new connection may do. */
  public record Opened(boolean writable) {}

  /** Tables without their columns, since reading those may be slow, or fail. */
  public record Tables(List<Listed> tables) {}

  /** One of {@link Tables}. */
  public record Listed(String schema, String name, Table.Kind kind, @Nullable String remarks) {
    public static Listed of(Table table) {
      return new Listed(table.schema(), table.name(), table.kind(), table.remarks().orElse(null));
    }
  }

  /** A table's columns, and the remarks on them by name. */
  public record Columns(List<Column> columns, Map<String, String> remarks) {
    public static Columns of(Table table) {
      List<Column> columns = table.columns();
      Map<String, String> remarks = new HashMap<>();
      columns.forEach(
          column ->
              table.remarks(column.name()).ifPresent(text -> remarks.put(column.name(), text)));
      return new Columns(columns, remarks);
    }
  }

  /** The engine's functions by name. */
  public record Functions(Map<String, Engine.FunctionKind> functions) {}

  /** What has happened to a statement since it was last asked about. */
  public record Status(List<Progress> progress, @Nullable Ending ending) {}

  /** How a statement ended. One such as SET has neither a result nor a failure. */
  public record Ending(
      RemoteCost cost, boolean semantic, @Nullable Result result, @Nullable Failure failure) {}

  /** The start of a statement's result. */
  public record Result(List<Column> columns, Page first) {}

  /** Rows, each as {@link Values} writes a list. */
  public record Page(List<JsonNode> rows, boolean last) {}
}
