package dev.tufa.jdbc.remote;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tufa.Cost;
import dev.tufa.Progress;
import dev.tufa.core.TufaException;
import dev.tufa.jdbc.connection.Job;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Rows;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A statement that runs on a server. Asking after it is what keeps it running. */
final class RemoteJob implements Job {
  private final Channel channel;
  private final String connection;
  private final int statement;
  private final Consumer<Progress> progress;
  private volatile boolean cancelled;
  private volatile Reply.@Nullable Ending ending;

  RemoteJob(Channel channel, String connection, int statement, Consumer<Progress> progress) {
    this.channel = channel;
    this.connection = connection;
    this.statement = statement;
    this.progress = progress;
  }

  @Override
  public Optional<Rows> execute(String sql, List<@Nullable Object> parameters, long maxRows) {
    Reply.Ending end =
        await(new Request.Execute(connection, statement, sql, Values.write(parameters), maxRows));
    ending = end;
    if (end.result() != null) {
      return Optional.of(new PagedRows(end.result()));
    }
    release();
    if (end.failure() != null) {
      throw end.failure().exception();
    }
    return Optional.empty();
  }

  private Reply.Ending await(Request.Execute start) {
    for (Request request = start;
        ;
        request =
            new Request.Poll(
                connection, statement, cancelled || Thread.currentThread().isInterrupted())) {
      Reply.Status status = channel.send(request, Reply.Status.class);
      try {
        status.progress().forEach(progress);
      } catch (RuntimeException e) {
        // Otherwise the statement would go on spending with nobody to read its rows.
        release();
        throw e;
      }
      if (status.ending() != null) {
        return status.ending();
      }
    }
  }

  /** The next poll carries this, so it neither blocks nor overtakes the statement. */
  @Override
  public void cancel() {
    cancelled = true;
  }

  @Override
  public Cost cost() {
    Reply.Ending end = ending;
    return end == null ? RemoteCost.UNKNOWN : end.cost();
  }

  @Override
  public boolean semantic() {
    Reply.Ending end = ending;
    return end != null && end.semantic();
  }

  private void release() {
    try {
      channel.send(new Request.Release(connection, statement), Reply.Done.class);
    } catch (TufaException unreachable) {
      // The server frees the statement with its connection.
    }
  }

  private final class PagedRows implements Rows {
    private final List<Column> columns;
    private Iterator<JsonNode> page;
    private boolean lastPage;
    private long offset;
    private List<@Nullable Object> row = List.of();

    PagedRows(Reply.Result result) {
      this.columns = result.columns();
      this.page = result.first().rows().iterator();
      this.lastPage = result.first().last();
    }

    @Override
    public List<Column> columns() {
      return columns;
    }

    @Override
    public boolean next() {
      while (!page.hasNext()) {
        if (lastPage) {
          return false;
        }
        Reply.Page fetched =
            channel.send(new Request.Fetch(connection, statement, offset), Reply.Page.class);
        page = fetched.rows().iterator();
        lastPage = fetched.last();
      }
      row = Values.readList(page.next());
      offset++;
      return true;
    }

    @Override
    public @Nullable Object get(int column) {
      return row.get(column);
    }

    @Override
    public void close() {
      release();
    }
  }
}
