package dev.tufa.jdbc.connection;

import dev.tufa.jdbc.catalog.Listing;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.avatica.AvaticaResultSet;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** A result, whose rows are read as they are asked for. */
final class StreamedResultSet extends LabelGetters {
  private StreamedResultSet(@Nullable AvaticaStatement statement, Meta.Signature signature)
      throws SQLException {
    super(statement, signature);
  }

  /** The result of a statement's latest execution. */
  static StreamedResultSet of(AvaticaStatement statement, Meta.Signature signature)
      throws SQLException {
    return new StreamedResultSet(statement, signature);
  }

  /** A result that belongs to no statement. */
  static ResultSet of(Listing listing) throws SQLException {
    return new StreamedResultSet(null, Signatures.of("", listing.columns(), List.of()))
        .over(RowSource.of(listing.rows()));
  }

  private AvaticaResultSet over(RowSource rows) {
    return execute2(new RowCursor(rows), columnMetaDataList);
  }

  @Override
  protected AvaticaResultSet execute() {
    return over(((Executing) statement).executions().latest());
  }

  @Override
  protected void checkOpen() throws SQLException {
    if (isClosed()) {
      throw Failures.closed("result");
    }
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    checkOpen();
    Failures.checkIndex("column", column, accessorList.size());
    return accessorList.get(column - 1).getObject();
  }

  @Override
  public int getType() throws SQLException {
    checkOpen();
    return TYPE_FORWARD_ONLY;
  }

  @Override
  public int getConcurrency() throws SQLException {
    checkOpen();
    return CONCUR_READ_ONLY;
  }

  @Override
  public int getHoldability() throws SQLException {
    checkOpen();
    return HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public int getFetchDirection() throws SQLException {
    checkOpen();
    return FETCH_FORWARD;
  }

  @Override
  public boolean isLast() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public void beforeFirst() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public void afterLast() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public boolean first() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public boolean last() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public boolean absolute(int row) throws SQLException {
    throw forwardOnly();
  }

  @Override
  public boolean relative(int rows) throws SQLException {
    throw forwardOnly();
  }

  @Override
  public boolean previous() throws SQLException {
    throw forwardOnly();
  }

  private static SQLException forwardOnly() {
    return Failures.unsupported(
        "A result is streamed, and moves only by next(). Page it with LIMIT and OFFSET.");
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    return Wrappers.unwrap(this, type);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return Wrappers.wraps(this, type);
  }
}
