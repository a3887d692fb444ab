package dev.tufa.models.hosted;

import com.google.common.base.Throwables;
import dev.tufa.core.model.RateLimited;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/** Posts to an endpoint, and posts again after faults that pass. */
final class Transport implements Sender {
  static final int MOST_ATTEMPTS = 8;
  // A request that timed out may still be billed, so fewer of those are made.
  private static final int MOST_TIME_OUTS = 2;
  private static final Duration CONNECT_TIME = Duration.ofSeconds(5);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(500);

  private final Endpoint endpoint;
  private final Patience patience;
  private final HttpClient client =
      HttpClient.newBuilder()
          // Several local servers lose the body of a request that offers to upgrade to HTTP/2.
          .version(HttpClient.Version.HTTP_1_1)
          // A redirect would take the key and the texts to an address that the user did not name.
          .followRedirects(HttpClient.Redirect.NEVER)
          .connectTimeout(CONNECT_TIME)
          .build();
  private volatile boolean everReached;

  Transport(Endpoint endpoint, Patience patience) {
    this.endpoint = endpoint;
    this.patience = patience;
  }

  /**
   * The first response that is not a passing fault.
   *
   * @throws RateLimited if told to wait, which all the model's requests must do together
   */
  @Override
  public Response post(String url, Map<String, List<String>> headers, String body)
      throws InterruptedException {
    return post(url, headers, body, (unused, request) -> send(request));
  }

  /** One sending of a request, and the reading of its response. */
  interface Attempt {
    Response make(HttpClient client, HttpRequest request) throws IOException, InterruptedException;
  }

  Response post(String url, Map<String, List<String>> headers, String body, Attempt sending)
      throws InterruptedException {
    HttpRequest request = request(url, headers, body);
    int timeOuts = 0;
    for (int attempt = 1; ; attempt++) {
      try {
        Response response = sending.make(client, request);
        everReached = true;
        if (response.kind() != Response.Kind.PASSING_FAULT) {
          return response;
        }
        Optional<Duration> retryAfter = response.retryAfter(patience.clock());
        if (response.status() == 429 || retryAfter.isPresent()) {
          throw new RateLimited(retryAfter, Failures.persistent(endpoint, response));
        } else if (attempt == MOST_ATTEMPTS) {
          throw Failures.persistent(endpoint, response);
        }
      } catch (IOException e) {
        boolean unreached = isFailureToConnect(e);
        timeOuts += !unreached && e instanceof HttpTimeoutException ? 1 : 0;
        if (timeOuts == MOST_TIME_OUTS) {
          throw Failures.tooSlow(endpoint, describe(e));
        }
        // An address that has never answered is most likely wrong, and waiting will not mend it.
        if ((unreached && !everReached) || attempt == MOST_ATTEMPTS) {
          throw Failures.unreachable(endpoint, describe(e));
        }
      }
      patience.sleeper().sleep(backOff(attempt));
    }
  }

  private HttpRequest request(String url, Map<String, List<String>> headers, String body) {
    var request =
        HttpRequest.newBuilder(endpoint.withQuery(url))
            .POST(HttpRequest.BodyPublishers.ofString(body));
    endpoint.basicCredentials().ifPresent(user -> request.header("Authorization", "Basic " + user));
    headers.forEach((name, values) -> request.setHeader(name, String.join(", ", values)));
    return request.build();
  }

  // The client's own time limit ends with the headers, and so would let a body stall for ever.
  private Response send(HttpRequest request) throws IOException, InterruptedException {
    var exchange = client.sendAsync(request, head -> new BoundedBody());
    try {
      HttpResponse<String> response =
          exchange.get(patience.reply().toMillis(), TimeUnit.MILLISECONDS);
      return Response.of(response.statusCode(), response.headers(), response.body());
    } catch (TimeoutException e) {
      throw new HttpTimeoutException("no reply in " + patience.reply().toSeconds() + " seconds");
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException fault ? fault : new IOException(e.getCause());
    } finally {
      exchange.cancel(true);
    }
  }

  /**
   * Doubles each time, with jitter so that requests that failed together do not return together.
   */
  static Duration backOff(int attempt) {
    long millis = FIRST_PAUSE.toMillis() << (attempt - 1);
    return Duration.ofMillis(millis + ThreadLocalRandom.current().nextLong(millis / 4));
  }

  private static boolean isFailureToConnect(IOException fault) {
    return fault instanceof ConnectException
        || fault instanceof HttpConnectTimeoutException
        || fault instanceof SSLException;
  }

  private static String describe(IOException fault) {
    if (Throwables.getRootCause(fault) instanceof UnresolvedAddressException) {
      return "no such host";
    } else if (fault instanceof ConnectException) {
      return "the connection was refused";
    } else if (fault instanceof SSLException) {
      return "TLS failed, as when Java does not trust the certificate: " + fault.getMessage();
    }
    return fault instanceof HttpTimeoutException
        ? String.valueOf(fault.getMessage())
        : "the connection was dropped";
  }
}
