package dev.tufa.jdbc.server.avatica;

import dev.tufa.jdbc.connection.GatewayConnection;
import dev.tufa.jdbc.server.client.Clients;
import dev.tufa.jdbc.server.client.Pages;
import dev.tufa.planner.engine.Column;
import java.sql.DatabaseMetaData;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.remote.Service;
import org.jspecify.annotations.Nullable;

/** Answers Avatica's requests for metadata with the driver's own listings. */
abstract class ListingService implements Service {
  /** Some clients need this in each response. It names no address, since there is only the one. */
  static final RpcMetadataResponse SERVER = new RpcMetadataResponse("tufa");

  final Clients clients;

  private interface Reading<T> {
    T from(DatabaseMetaData metadata) throws SQLException;
  }

  ListingService(Clients clients) {
    this.clients = clients;
  }

  @Override
  public ResultSetResponse apply(CatalogsRequest request) {
    return list(request.connectionId, DatabaseMetaData::getCatalogs);
  }

  @Override
  public ResultSetResponse apply(SchemasRequest request) {
    return list(
        request.connectionId,
        metadata -> metadata.getSchemas(request.catalog, request.schemaPattern));
  }

  @Override
  public ResultSetResponse apply(TablesRequest request) {
    String[] types = request.typeList == null ? null : request.typeList.toArray(String[]::new);
    return list(
        request.connectionId,
        metadata ->
            metadata.getTables(
                request.catalog, request.schemaPattern, request.tableNamePattern, types));
  }

  @Override
  public ResultSetResponse apply(TableTypesRequest request) {
    return list(request.connectionId, DatabaseMetaData::getTableTypes);
  }

  @Override
  public ResultSetResponse apply(TypeInfoRequest request) {
    return list(request.connectionId, DatabaseMetaData::getTypeInfo);
  }

  @Override
  public ResultSetResponse apply(ColumnsRequest request) {
    return list(
        request.connectionId,
        metadata ->
            metadata.getColumns(
                request.catalog,
                request.schemaPattern,
                request.tableNamePattern,
                request.columnNamePattern));
  }

  @Override
  public DatabasePropertyResponse apply(DatabasePropertyRequest request) {
    return read(
        request.connectionId,
        metadata ->
            new DatabasePropertyResponse(
                Map.of(
                    Meta.DatabaseProperty.GET_S_Q_L_KEYWORDS, metadata.getSQLKeywords(),
                    Meta.DatabaseProperty.GET_DATABASE_PRODUCT_NAME,
                        metadata.getDatabaseProductName(),
                    Meta.DatabaseProperty.GET_DATABASE_PRODUCT_VERSION,
                        metadata.getDatabaseProductVersion(),
                    Meta.DatabaseProperty.GET_DRIVER_NAME, metadata.getDriverName()),
                SERVER));
  }

  private ResultSetResponse list(String connection, Reading<ResultSet> listing) {
    return read(
        connection,
        metadata -> {
          try (ResultSet rows = listing.from(metadata)) {
            List<Column> columns = columns(rows.getMetaData());
            List<List<@Nullable Object>> all = new ArrayList<>();
            while (rows.next()) {
              List<@Nullable Object> row = new ArrayList<>();
              for (int i = 1; i <= columns.size(); i++) {
                row.add(rows.getObject(i));
              }
              all.add(row);
            }
            // The rows go whole, so the statement is needed only for its number.
            int statement =
                clients.with(
                    connection,
                    client -> {
                      int number = client.newStatement(Optional.empty());
                      client.release(number);
                      return number;
                    });
            return new ResultSetResponse(
                connection,
                statement,
                true,
                Frames.signature("", columns, List.of()),
                Frames.frame(new Pages.Page(0, all, true)),
                -1,
                SERVER);
          }
        });
  }

  private static List<Column> columns(ResultSetMetaData metadata) throws SQLException {
    List<Column> columns = new ArrayList<>();
    for (int i = 1; i <= metadata.getColumnCount(); i++) {
      columns.add(
          new Column(
              metadata.getColumnLabel(i),
              metadata.getColumnTypeName(i),
              JDBCType.valueOf(metadata.getColumnType(i)),
              0,
              0));
    }
    return columns;
  }

  /** The JDBC connection is only a view of the client's gateway, which closing it would close. */
  private <T> T read(String connection, Reading<T> reading) {
    return clients.with(
        connection,
        client -> {
          try {
            return reading.from(new GatewayConnection("", client.gateway()).getMetaData());
          } catch (SQLException e) {
            throw new IllegalStateException(e);
          }
        });
  }

  @Override
  public void setRpcMetadata(RpcMetadataResponse metadata) {}
}
