package dev.tufa.jdbc.connection;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.TimeZone;
import org.apache.calcite.avatica.AvaticaResultSet;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.QueryState;
import org.jspecify.annotations.Nullable;

/** A query's rows, read from the engine as they are asked for. */
final class StreamedResultSet extends AvaticaResultSet {
  StreamedResultSet(
      AvaticaStatement statement,
      QueryState state,
      Meta.Signature signature,
      ResultSetMetaData columns,
      TimeZone zone)
      throws SQLException {
    super(statement, state, signature, columns, zone, null);
  }

  @Override
  protected AvaticaResultSet execute() {
    Execution execution = ((Executing) statement).executions().latest();
    return execute2(new RowCursor(execution), columnMetaDataList);
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    if (isClosed() || column < 1 || column > accessorList.size()) {
      return super.getObject(column);
    }
    return accessorList.get(column - 1).getObject();
  }
}
