package dev.tufa.models.hub;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.base.Throwables;
import dev.tufa.core.Cancellation;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongConsumer;

/** Fills a partial file from an address, going on from wherever an earlier attempt stopped. */
final class Download {
  private static final int MOST_ATTEMPTS = 5;
  private static final Duration CONNECT_TIME = Duration.ofSeconds(10);
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration LONGEST_STALL = Duration.ofMinutes(2);

  private final String url;
  private final Path part;
  private final long size;
  private final LongConsumer report;
  private final Cancellation cancellation;
  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .followRedirects(HttpClient.Redirect.NORMAL)
          .connectTimeout(CONNECT_TIME)
          .build();

  Download(String url, Path part, long size, LongConsumer report, Cancellation cancellation) {
    this.url = url;
    this.part = part;
    this.size = size;
    this.report = report;
    this.cancellation = cancellation;
  }

  /** Returns once the server has sent all it has. A dropped connection is resumed if it got on. */
  void complete() throws IOException, InterruptedException {
    for (int attempt = 1; received() < size; attempt++) {
      long before = received();
      try {
        transfer(before);
        break;
      } catch (IOException e) {
        if (attempt == MOST_ATTEMPTS || received() == before) {
          throw e;
        }
      }
    }
    report.accept(size);
  }

  private void transfer(long offset) throws IOException, InterruptedException {
    var exchange = client.sendAsync(request(offset), this::saveBody);
    try {
      int status = watch(exchange).statusCode();
      if (status != 200 && status != 206) {
        throw new IOException("the server answered HTTP " + status);
      }
    } catch (ExecutionException e) {
      throw new IOException(
          e.getCause() instanceof ConnectException
              ? "the server cannot be reached"
              : String.valueOf(Throwables.getRootCause(e).getMessage()),
          e);
    } finally {
      exchange.cancel(true);
    }
  }

  private HttpRequest request(long offset) throws IOException {
    try {
      var request = HttpRequest.newBuilder(URI.create(url));
      return (offset > 0 ? request.header("Range", "bytes=" + offset + "-") : request).build();
    } catch (IllegalArgumentException e) {
      throw new IOException(
          "HF_ENDPOINT is not an address that starts with http:// or https://", e);
    }
  }

  private BodySubscriber<Path> saveBody(HttpResponse.ResponseInfo response) {
    return switch (response.statusCode()) {
      case 200 -> BodySubscribers.ofFile(part, CREATE, WRITE, TRUNCATE_EXISTING);
      case 206 -> BodySubscribers.ofFile(part, CREATE, WRITE, APPEND);
      default -> BodySubscribers.replacing(part);
    };
  }

  private <T> T watch(Future<T> exchange)
      throws IOException, ExecutionException, InterruptedException {
    long seen = received();
    Duration stalled = Duration.ZERO;
    while (seen <= size && stalled.compareTo(LONGEST_STALL) < 0) {
      report.accept(seen);
      cancellation.check();
      try {
        return exchange.get(POLL.toMillis(), TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillRunning) {
        long now = received();
        stalled = now == seen ? stalled.plus(POLL) : Duration.ZERO;
        seen = now;
      }
    }
    throw new IOException(seen > size ? "the server sent too much" : "the server stopped sending");
  }

  private long received() {
    return part.toFile().length();
  }
}
