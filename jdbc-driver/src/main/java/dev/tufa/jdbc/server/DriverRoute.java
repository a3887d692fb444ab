package dev.tufa.jdbc.server;

import dev.langchain4j.model.output.Response;
import dev.tufa.jdbc.remote.RemoteCost;
import dev.tufa.jdbc.remote.Reply;
import dev.tufa.jdbc.remote.Request;
import dev.tufa.jdbc.remote.Values;
import dev.tufa.jdbc.remote.Wire;
import dev.tufa.jdbc.server.client.Client;
import dev.tufa.jdbc.server.client.Clients;
import dev.tufa.jdbc.server.client.Faults;
import dev.tufa.jdbc.server.client.Order;
import dev.tufa.jdbc.server.client.Pages;
import dev.tufa.jdbc.server.client.Work;
import dev.tufa.jdbc.server.http.Route;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Answers Tufa's own driver. */
final class DriverRoute implements Route {
  /** Short, since a cancellation comes with the next poll. */
  private static final Duration POLL = Duration.ofMillis(200);

  private final Clients clients;

  DriverRoute(Clients clients) {
    this.clients = clients;
  }

  @Override
  public Format format(byte[] request) {
    return Format.JSON;
  }

  @Override
  public Response answer(byte[] request) throws IOException {
    Reply<Object> reply;
    try {
      reply = new Reply<>(answer(Wire.JSON.readValue(request, Request.class)), null);
    } catch (IOException | RuntimeException | VirtualMachineError e) {
      reply = new Reply<>(null, Reply.Failure.of(Faults.explain(e)));
    }
    return new Response(HttpURLConnection.HTTP_OK, Wire.JSON.writeValueAsBytes(reply));
  }

  private Object answer(Request request) {
    if (request instanceof Request.Open open) {
      clients.open(open.connection(), open.settings());
      return clients.with(
          open.connection(), client -> new Reply.Opened(client.gateway().writable()));
    } else if (request instanceof Request.Close) {
      clients.close(request.connection());
    } else {
      return clients.with(request.connection(), client -> answer(client, request));
    }
    return new Reply.Done();
  }

  private static Object answer(Client client, Request request) {
    if (request instanceof Request.Tables) {
      return new Reply.Tables(client.gateway().tables().stream().map(Reply.Listed::of).toList());
    } else if (request instanceof Request.Columns wanted) {
      return client.gateway().tables().stream()
          .filter(
              table ->
                  table.schema().equals(wanted.schema()) && table.name().equals(wanted.table()))
          .findFirst()
          .map(Reply.Columns::of)
          .orElseGet(() -> new Reply.Columns(List.of(), Map.of()));
    } else if (request instanceof Request.Functions) {
      return new Reply.Functions(client.gateway().functions());
    } else if (request instanceof Request.State) {
      return client.gateway().state();
    } else if (request instanceof Request.Describe describe) {
      return client.gateway().describe(describe.sql());
    } else if (request instanceof Request.Execute execute) {
      return status(
          client.startOnce(
              execute.statement(),
              new Order(execute.sql(), execute.parameters(), execute.maxRows())));
    } else if (request instanceof Request.Poll poll) {
      Work work = client.work(poll.statement());
      if (poll.cancel()) {
        work.cancel();
      }
      return status(work);
    } else if (request instanceof Request.Fetch fetch) {
      return page(client.work(fetch.statement()).pages(), fetch.offset());
    } else if (request instanceof Request.Release release) {
      client.release(release.statement());
    }
    return new Reply.Done();
  }

  private static Reply.Status status(Work work) {
    Reply.Ending ending = work.endsWithin(POLL) ? ending(work) : null;
    return new Reply.Status(work.takeProgress(), ending);
  }

  private static Reply.Ending ending(Work work) {
    Reply.Result result = null;
    Reply.Failure failure = null;
    try {
      result =
          work.collect()
              .map(pages -> new Reply.Result(pages.columns(), page(pages, 0)))
              .orElse(null);
    } catch (RuntimeException | VirtualMachineError e) {
      failure = Reply.Failure.of(Faults.explain(e));
    }
    return new Reply.Ending(
        RemoteCost.of(work.job().cost()), work.job().semantic(), result, failure);
  }

  private static Reply.Page page(Pages pages, long offset) {
    Pages.Page page = pages.at(offset, Pages.MOST_ROWS);
    return new Reply.Page(page.rows().stream().map(Values::write).toList(), page.last());
  }
}
