package dev.tufa.jdbc.remote;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/**
 * What Tufa's driver asks of a server. Avatica's own messages have no room for cancelling,
 * progress, cost or microseconds. The client picks every id, so any request can safely be sent
 * again.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "request")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Request.Open.class, name = "open"),
  @JsonSubTypes.Type(value = Request.Ping.class, name = "ping"),
  @JsonSubTypes.Type(value = Request.Close.class, name = "close"),
  @JsonSubTypes.Type(value = Request.Tables.class, name = "tables"),
  @JsonSubTypes.Type(value = Request.Columns.class, name = "columns"),
  @JsonSubTypes.Type(value = Request.Functions.class, name = "functions"),
  @JsonSubTypes.Type(value = Request.State.class, name = "state"),
  @JsonSubTypes.Type(value = Request.Describe.class, name = "describe"),
  @JsonSubTypes.Type(value = Request.Execute.class, name = "execute"),
  @JsonSubTypes.Type(value = Request.Poll.class, name = "poll"),
  @JsonSubTypes.Type(value = Request.Fetch.class, name = "fetch"),
  @JsonSubTypes.Type(value = Request.Release.class, name = "release")
})
public sealed interface Request {
  String connection();

  /** Opens a connection with these settings, and gives {@link Reply.Opened}. */
  record Open(@Override String connection, Map<String, String> settings) implements Request {}

  /** Fails unless the connection is still open. */
  record Ping(@Override String connection) implements Request {}

  /** Closes the connection, and stops its statements. */
  record Close(@Override String connection) implements Request {}

  /** Gives {@link Reply.Tables}. */
  record Tables(@Override String connection) implements Request {}

  /** Gives {@link Reply.Columns}. */
  record Columns(@Override String connection, String schema, String table) implements Request {}

  /** Gives {@link Reply.Functions}. */
  record Functions(@Override String connection) implements Request {}

  /** Gives what SET has changed. */
  record State(@Override String connection) implements Request {}

  /** Gives a statement's description. */
  record Describe(@Override String connection, String sql) implements Request {}

  /** Starts a statement under a new number, and gives its {@link Reply.Status}. */
  record Execute(
      @Override String connection, int statement, String sql, JsonNode parameters, long maxRows)
      implements Request {}

  /** Waits a moment for a statement to end, and gives its {@link Reply.Status}. */
  record Poll(@Override String connection, int statement, boolean cancel) implements Request {}

  /** Gives the {@link Reply.Page} that starts at this row. */
  record Fetch(@Override String connection, int statement, long offset) implements Request {}

  /** Frees a statement's rows. */
  record Release(@Override String connection, int statement) implements Request {}
}
