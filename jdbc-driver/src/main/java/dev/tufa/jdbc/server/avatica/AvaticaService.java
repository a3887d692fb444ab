package dev.tufa.jdbc.server.avatica;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.jdbc.server.client.Clients;
import dev.tufa.jdbc.server.client.Order;
import dev.tufa.jdbc.server.client.Pages;
import dev.tufa.planner.Description;
import java.sql.Connection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.avatica.ConnectionPropertiesImpl;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.remote.JsonService;
import org.jspecify.annotations.Nullable;

/** Answers Avatica's requests about connections and statements. */
final class AvaticaService extends ListingService {
  private static final int NO_COUNT = -1;

  AvaticaService(Clients clients) {
    super(clients);
  }

  @Override
  public OpenConnectionResponse apply(OpenConnectionRequest request) {
    Map<String, String> settings = new LinkedHashMap<>(requireNonNullElse(request.info, Map.of()));
    // Clients send these whether or not they were asked to; Go's sends the last two.
    settings.keySet().removeIf(name -> name.matches("(?i)user|password|autocommit|consistency"));
    clients.open(request.connectionId, settings);
    return new OpenConnectionResponse(SERVER);
  }

  @Override
  public CloseConnectionResponse apply(CloseConnectionRequest request) {
    clients.close(request.connectionId);
    return new CloseConnectionResponse(SERVER);
  }

  /** But for the schema, these properties change nothing, so each is confirmed as it came. */
  @Override
  public ConnectionSyncResponse apply(ConnectionSyncRequest request) {
    var properties =
        new ConnectionPropertiesImpl(true, false, Connection.TRANSACTION_NONE, null, null)
            .merge(request.connProps)
            .setDirty(false);
    String current =
        clients.with(request.connectionId, client -> client.gateway().state().schema());
    String schema = Strings.nullToEmpty(properties.getSchema());
    checkArgument(
        schema.isEmpty() || schema.equalsIgnoreCase(current),
        "choose the schema with SET schema, or as a property of the connection");
    return new ConnectionSyncResponse(properties, SERVER);
  }

  @Override
  public CreateStatementResponse apply(CreateStatementRequest request) {
    int number =
        clients.with(request.connectionId, client -> client.newStatement(Optional.empty()));
    return new CreateStatementResponse(request.connectionId, number, SERVER);
  }

  @Override
  public CloseStatementResponse apply(CloseStatementRequest request) {
    return clients.with(
        request.connectionId,
        client -> {
          client.release(request.statementId);
          return new CloseStatementResponse(SERVER);
        });
  }

  @Override
  public PrepareResponse apply(PrepareRequest request) {
    return clients.with(
        request.connectionId,
        client -> {
          Description description = client.gateway().describe(request.sql);
          int number =
              client.newStatement(
                  Optional.of(Order.of(request.sql, List.of(), request.maxRowCount)));
          Meta.Signature signature =
              Frames.signature(request.sql, description.columns(), description.parameterTypes());
          return new PrepareResponse(
              new Meta.StatementHandle(request.connectionId, number, signature), SERVER);
        });
  }

  @Override
  public ExecuteResponse apply(PrepareAndExecuteRequest request) {
    return execute(
        request.connectionId,
        request.statementId,
        Order.of(request.sql, List.of(), request.maxRowCount),
        request.maxRowsInFirstFrame);
  }

  @Override
  public ExecuteResponse apply(ExecuteRequest request) {
    Meta.StatementHandle handle = request.statementHandle;
    Order prepared = clients.with(handle.connectionId, client -> client.prepared(handle.id));
    List<@Nullable Object> values =
        Frames.parameters(requireNonNullElse(request.parameterValues, List.of()));
    return execute(
        handle.connectionId,
        handle.id,
        Order.of(prepared.sql(), values, prepared.maxRows()),
        request.maxRowCount);
  }

  private ExecuteResponse execute(String connection, int statement, Order order, int frameSize) {
    List<String> parameterTypes = Collections.nCopies(order.parameters().size(), "ANY");
    ResultSetResponse result =
        clients.with(
            connection,
            client ->
                client
                    .start(statement, order)
                    .collect()
                    .map(
                        pages ->
                            new ResultSetResponse(
                                connection,
                                statement,
                                false,
                                Frames.signature(order.sql(), pages.columns(), parameterTypes),
                                Frames.frame(pages.at(0, frameSize)),
                                NO_COUNT,
                                SERVER))
                    .orElseGet(
                        () ->
                            new ResultSetResponse(
                                connection, statement, false, null, null, 0, SERVER)));
    return new ExecuteResponse(List.of(result), false, SERVER);
  }

  /**
   * Row 0 came with the result, so a client that asks for it is one that does not count, as Go's.
   */
  @Override
  public FetchResponse apply(FetchRequest request) {
    return clients.with(
        request.connectionId,
        client -> {
          Pages pages = client.work(request.statementId).pages();
          int size = request.fetchMaxRowCount;
          return new FetchResponse(
              Frames.frame(request.offset == 0 ? pages.next(size) : pages.at(request.offset, size)),
              false,
              false,
              SERVER);
        });
  }

  @Override
  public SyncResultsResponse apply(SyncResultsRequest request) {
    throw new TufaException(
        ErrorCode.UNSUPPORTED, "A lost result cannot be resumed. Run the statement again.");
  }

  /** Each statement takes effect by itself, so there is nothing to commit. */
  @Override
  public CommitResponse apply(CommitRequest request) {
    return clients.with(request.connectionId, client -> empty("commit", CommitResponse.class));
  }

  @Override
  public RollbackResponse apply(RollbackRequest request) {
    return clients.with(request.connectionId, client -> empty("rollback", RollbackResponse.class));
  }

  /** Avatica hides the constructors of these responses. */
  private static <T> T empty(String name, Class<T> type) {
    return JsonService.MAPPER.convertValue(Map.of("response", name), type);
  }

  @Override
  public ExecuteBatchResponse apply(PrepareAndExecuteBatchRequest request) {
    throw noBatches();
  }

  @Override
  public ExecuteBatchResponse apply(ExecuteBatchRequest request) {
    throw noBatches();
  }

  private static TufaException noBatches() {
    return new TufaException(
        ErrorCode.UNSUPPORTED, "Tufa runs no batches. Execute the statements one at a time.");
  }
}
