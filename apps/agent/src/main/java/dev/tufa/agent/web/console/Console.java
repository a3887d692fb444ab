package dev.tufa.agent.web.console;

import dev.tufa.agent.web.http.Api;
import dev.tufa.agent.web.http.Call;
import dev.tufa.agent.web.http.Feature;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.settings.Settings;
import dev.tufa.jdbc.remote.Reply;
import dev.tufa.jdbc.server.Annex;
import dev.tufa.jdbc.server.client.Client;
import dev.tufa.jdbc.server.client.Clients;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The SQL console. Each tab is one of the server's clients, and so has a client's limits. */
public final class Console implements Feature {
  private final Clients clients;
  private final Settings settings;
  private final Results results = new Results();

  record About(String model, boolean writable, String budget) {}

  record Tab(String connection) {}

  record Named(String connection, String schema, String table) {}

  /** The page numbers its statements, so that it can cancel one of which it has heard nothing. */
  record Statement(String connection, int number, String sql) {}

  record Numbered(String connection, int number) {}

  record Described(String name, String type, @Nullable String remarks) {}

  public Console(Annex.Host host) {
    this.clients = host.clients();
    this.settings = host.settings();
  }

  @Override
  public void addTo(Api api) {
    api.get("/api/about", this::about);
    api.post("/api/console/open", this::open);
    api.post("/api/console/close", this::closeTab);
    api.post("/api/console/tables", this::tables);
    api.post("/api/console/columns", this::columns);
    api.post("/api/console/price", call -> follow(call, Running::price));
    api.post("/api/console/run", call -> follow(call, Running::run));
    api.post("/api/console/cancel", this::cancel);
    api.post("/api/console/rows", this::rows);
  }

  private void about(Call call) throws IOException {
    call.reply(
        new About(settings.shown(Settings.LLM), settings.writable(), settings.budget().toString()));
  }

  private void open(Call call) throws IOException {
    var tab = new Tab(UUID.randomUUID().toString());
    clients.open(tab.connection(), Map.of());
    call.reply(tab);
  }

  private void closeTab(Call call) throws IOException {
    String connection = call.body(Tab.class).connection();
    clients.close(connection);
    results.drop(connection);
    call.reply(new Reply.Done());
  }

  private void tables(Call call) throws IOException {
    List<Reply.Listed> tables =
        clients.with(
            call.body(Tab.class).connection(),
            client -> client.gateway().tables().stream().map(Reply.Listed::of).toList());
    call.reply(tables);
  }

  private void columns(Call call) throws IOException {
    Named wanted = call.body(Named.class);
    Reply.Columns found = clients.with(wanted.connection(), client -> columns(client, wanted));
    call.reply(
        found.columns().stream()
            .map(
                column ->
                    new Described(
                        column.name(), column.typeName(), found.remarks().get(column.name())))
            .toList());
  }

  private static Reply.Columns columns(Client client, Named wanted) {
    return client.gateway().tables().stream()
        .filter(
            table -> table.schema().equals(wanted.schema()) && table.name().equals(wanted.table()))
        .findFirst()
        .map(Reply.Columns::of)
        .orElseThrow(
            () ->
                new TufaException(
                    ErrorCode.INVALID_QUERY, "The table is no longer there. Reload the page."));
  }

  private interface Way {
    Object endOf(Running running) throws IOException;
  }

  private void follow(Call call, Way way) throws IOException {
    Statement statement = call.body(Statement.class);
    try {
      call.send(
          clients.with(
              statement.connection(),
              client -> {
                try {
                  return way.endOf(new Running(client, statement, call, results));
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                } finally {
                  // If the page has gone, this is what cancels the statement.
                  client.release(statement.number());
                }
              }));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private void cancel(Call call) throws IOException {
    Numbered statement = call.body(Numbered.class);
    clients.with(statement.connection(), client -> client.work(statement.number())).cancel();
    call.reply(new Reply.Done());
  }

  private void rows(Call call) throws IOException {
    Numbered statement = call.body(Numbered.class);
    results.of(statement.connection(), statement.number()).copyTo(call.lines());
    call.send(new Reply.Done());
  }

  @Override
  public void close() {
    results.close();
  }
}
