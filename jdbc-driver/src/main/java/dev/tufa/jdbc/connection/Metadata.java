package dev.tufa.jdbc.connection;

import dev.tufa.jdbc.catalog.FunctionColumns;
import dev.tufa.jdbc.catalog.FunctionListing;
import dev.tufa.jdbc.catalog.Heading;
import dev.tufa.jdbc.catalog.JdbcType;
import dev.tufa.jdbc.catalog.Listing;
import dev.tufa.jdbc.catalog.TableListings;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The listings that tools browse. Tufa has no catalogs, so a catalog's name narrows nothing. */
final class Metadata extends Capabilities {
  private final GatewayConnection connection;

  Metadata(GatewayConnection connection) {
    super(connection);
    this.connection = connection;
  }

  private TableListings tables() {
    return new TableListings(connection.backend().tables());
  }

  private ResultSet result(Supplier<Listing> listing) throws SQLException {
    connection.checkOpen();
    return StreamedResultSet.of(Failures.translate(listing::get));
  }

  @Override
  public boolean isReadOnly() {
    return !connection.backend().writable();
  }

  @Override
  public ResultSet getSchemas() throws SQLException {
    return result(() -> tables().schemas(null));
  }

  @Override
  public ResultSet getSchemas(@Nullable String catalog, @Nullable String schema)
      throws SQLException {
    return result(() -> tables().schemas(schema));
  }

  @Override
  public ResultSet getTableTypes() throws SQLException {
    return result(TableListings::tableTypes);
  }

  @Override
  public ResultSet getTables(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      String @Nullable [] types)
      throws SQLException {
    return result(() -> tables().tables(schema, table, types));
  }

  @Override
  public ResultSet getColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String column)
      throws SQLException {
    return result(() -> tables().columns(schema, table, column));
  }

  @Override
  public ResultSet getTablePrivileges(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return result(() -> tables().privileges(schema, table));
  }

  @Override
  public ResultSet getTypeInfo() throws SQLException {
    return result(JdbcType::listing);
  }

  @Override
  public ResultSet getFunctions(
      @Nullable String catalog, @Nullable String schema, @Nullable String name)
      throws SQLException {
    return result(() -> FunctionListing.of(connection.backend().functions(), schema, name));
  }

  @Override
  public ResultSet getFunctionColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String name,
      @Nullable String column)
      throws SQLException {
    return result(() -> FunctionColumns.of(schema, name, column));
  }

  // Tufa has none of the things below.

  @Override
  public ResultSet getProcedures(
      @Nullable String catalog, @Nullable String schema, @Nullable String name)
      throws SQLException {
    return result(Heading.PROCEDURES::listing);
  }

  @Override
  public ResultSet getProcedureColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String name,
      @Nullable String column)
      throws SQLException {
    return result(Heading.PROCEDURE_COLUMNS::listing);
  }

  @Override
  public ResultSet getCatalogs() throws SQLException {
    return result(Heading.CATALOGS::listing);
  }

  @Override
  public ResultSet getColumnPrivileges(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String column)
      throws SQLException {
    return result(Heading.COLUMN_PRIVILEGES::listing);
  }

  @Override
  public ResultSet getBestRowIdentifier(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      int scope,
      boolean nullable)
      throws SQLException {
    return result(Heading.ROW_COLUMNS::listing);
  }

  @Override
  public ResultSet getVersionColumns(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return result(Heading.ROW_COLUMNS::listing);
  }

  @Override
  public ResultSet getPrimaryKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return result(Heading.PRIMARY_KEYS::listing);
  }

  @Override
  public ResultSet getImportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return result(Heading.FOREIGN_KEYS::listing);
  }

  @Override
  public ResultSet getExportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return result(Heading.FOREIGN_KEYS::listing);
  }

  @Override
  public ResultSet getCrossReference(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String otherCatalog,
      @Nullable String otherSchema,
      @Nullable String otherTable)
      throws SQLException {
    return result(Heading.FOREIGN_KEYS::listing);
  }

  @Override
  public ResultSet getIndexInfo(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      boolean unique,
      boolean approximate)
      throws SQLException {
    return result(Heading.INDEXES::listing);
  }

  @Override
  public ResultSet getUDTs(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String name,
      int @Nullable [] types)
      throws SQLException {
    return result(Heading.USER_TYPES::listing);
  }

  @Override
  public ResultSet getSuperTypes(
      @Nullable String catalog, @Nullable String schema, @Nullable String name)
      throws SQLException {
    return result(Heading.SUPER_TYPES::listing);
  }

  @Override
  public ResultSet getSuperTables(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return result(Heading.SUPER_TABLES::listing);
  }

  @Override
  public ResultSet getAttributes(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String type,
      @Nullable String name)
      throws SQLException {
    return result(Heading.ATTRIBUTES::listing);
  }

  @Override
  public ResultSet getClientInfoProperties() throws SQLException {
    return result(Heading.CLIENT_PROPERTIES::listing);
  }

  @Override
  public ResultSet getPseudoColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String column)
      throws SQLException {
    return result(Heading.PSEUDO_COLUMNS::listing);
  }
}
