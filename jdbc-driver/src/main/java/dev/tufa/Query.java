package dev.tufa;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.jdbc.connection.Failures;
import dev.tufa.jdbc.connection.Gateway;
import dev.tufa.jdbc.connection.Job;
import dev.tufa.jdbc.connection.Slots;
import dev.tufa.jdbc.connection.Updates;
import dev.tufa.planner.engine.BatchedRows;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.parse.Statement;
import dev.tufa.records.RowReader;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/**
 * A statement and its parameters. Each of the methods that give rows runs it, with the settings of
 * its {@link Tufa}; change those for one statement with a hint. Interrupting the thread cancels it
 * while it waits for a model; {@link #cancel} does at any time.
 */
public final class Query {
  private final Tufa tufa;
  private final String sql;
  private final List<@Nullable Object> parameters;
  private final Cancellation cancellation = new Cancellation();
  private volatile Consumer<Progress> listener = step -> {};

  Query(Tufa tufa, String sql, List<@Nullable Object> parameters) {
    this.tufa = tufa;
    this.sql = sql;
    this.parameters = parameters;
  }

  /** Sets who hears how long work is going. It is called often, and from any thread. */
  @CanIgnoreReturnValue
  public Query onProgress(Consumer<Progress> listener) {
    this.listener = requireNonNull(listener);
    return this;
  }

  /**
   * Gives the rows as records, whose components are filled from the columns of the same names. A
   * result with one column can also be read as a class such as String or Long.
   */
  public <T> Result<T> list(Class<T> type) throws SQLException {
    List<T> rows = new ArrayList<>();
    Cost cost = forEach(type, rows::add);
    return new Result<>(Collections.unmodifiableList(rows), cost);
  }

  /** As {@link #list}, but holds only one row at a time. */
  public <T> Cost forEach(Class<T> type, Consumer<? super T> action) throws SQLException {
    return read(
        columns -> {
          var reader = new RowReader<>(type, columns);
          return rows -> {
            while (rows.next()) {
              action.accept(reader.read(rows));
            }
          };
        });
  }

  /** Shows the rows as Arrow batches. A batch's memory is valid only during the call. */
  public Cost forEachBatch(Consumer<VectorSchemaRoot> action) throws SQLException {
    return read(columns -> rows -> ((BatchedRows) rows).forEachBatch(action));
  }

  /** Runs a statement for its effect, such as CREATE, COPY or TEACH. A query is refused. */
  @CanIgnoreReturnValue
  public Cost execute() throws SQLException {
    Updates.requireNoQuery(sql);
    return run(columns -> rows -> {});
  }

  /** Stops this query for good, from any thread. The answers that have arrived are kept. */
  public void cancel() {
    cancellation.cancel();
  }

  private Cost read(Function<List<Column>, Consumer<Rows>> readerOf) throws SQLException {
    return run(
        columns -> {
          if (columns.isEmpty()) {
            throw new TufaException(
                ErrorCode.INVALID_QUERY, "The statement has no result. Run it with execute().");
          }
          return readerOf.apply(columns);
        });
  }

  /** The reader is made first, so that a class which does not fit is refused before it costs. */
  @SuppressWarnings("try") // The registrations only have to last as long as the statement.
  Cost run(Function<List<Column>, Consumer<Rows>> readerOf) throws SQLException {
    try (Gateway gateway = tufa.openGateway(() -> {})) {
      Statement parsed = Parser.parse(sql);
      if (parsed instanceof Statement.Assignment || parsed instanceof Statement.Reset) {
        throw new TufaException(
            ErrorCode.INVALID_QUERY,
            "A setting would end with this query. Give it to the builder, or in a hint.");
      }
      var unused = readerOf.apply(gateway.describe(sql).columns());
      Job job = gateway.newJob(Failures.blamed(listener));
      try (var own = cancellation.onCancel(job::cancel);
          var closing = tufa.onClose(job::cancel, () -> {});
          Rows rows = job.execute(sql, Slots.plainValues(parameters), 0).orElse(null)) {
        Cost cost = job.cost();
        if (rows != null) {
          readerOf.apply(rows.columns()).accept(rows);
        }
        return cost;
      } catch (TufaException e) {
        SQLException failure = Failures.toSql(e);
        if (job.semantic()) {
          failure.setNextException(Failures.costWarning(job.cost()));
        }
        throw failure;
      }
    } catch (TufaException e) {
      throw Failures.toSql(e);
    }
  }
}
