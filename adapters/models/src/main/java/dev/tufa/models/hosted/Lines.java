package dev.tufa.models.hosted;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** The lines of a response as they come. Waiting for one can time out or be interrupted. */
final class Lines implements AutoCloseable {
  /** A stream wraps each token in a few hundred bytes. */
  private static final int MOST_BYTES = 16 << 20;

  private final BlockingQueue<Optional<byte[]>> arrivals = new LinkedBlockingQueue<>();
  private final AtomicLong received = new AtomicLong();
  private final CompletableFuture<HttpResponse.ResponseInfo> head = new CompletableFuture<>();
  private final CompletableFuture<HttpResponse<Void>> exchange;
  private final Duration silence;
  private volatile Optional<Throwable> fault = Optional.empty();
  private byte[] chunk = {};
  private int position;
  private boolean ended;

  Lines(HttpClient client, HttpRequest request, Duration silence) {
    this.silence = silence;
    exchange =
        client.sendAsync(
            request,
            info -> {
              head.complete(info);
              return HttpResponse.BodySubscribers.ofByteArrayConsumer(
                  bytes -> bytes.ifPresent(this::arrive));
            });
    var unused = exchange.whenComplete((response, failure) -> end(Optional.ofNullable(failure)));
  }

  private void arrive(byte[] bytes) {
    if (received.addAndGet(bytes.length) <= MOST_BYTES) {
      arrivals.add(Optional.of(bytes));
    } else {
      end(Optional.of(new IOException("The response has no end.")));
    }
  }

  private void end(Optional<Throwable> failure) {
    fault = fault.or(() -> failure);
    arrivals.add(Optional.empty());
  }

  /** The status and headers, once {@link #next} has returned. */
  HttpResponse.ResponseInfo head() {
    return head.join();
  }

  Optional<String> next() throws IOException, InterruptedException {
    var line = new ByteArrayOutputStream();
    while (position < chunk.length || refill()) {
      if (position < chunk.length) {
        byte next = chunk[position++];
        if (next == '\n') {
          return Optional.of(line.toString(UTF_8));
        }
        line.write(next);
      }
    }
    return line.size() == 0 ? Optional.empty() : Optional.of(line.toString(UTF_8));
  }

  private boolean refill() throws IOException, InterruptedException {
    if (ended) {
      return false;
    }
    Optional<byte[]> arrival = arrivals.poll(silence.toMillis(), TimeUnit.MILLISECONDS);
    if (Objects.isNull(arrival)) {
      throw new HttpTimeoutException("no reply in " + silence.toSeconds() + " seconds");
    } else if (arrival.isEmpty() && fault.isPresent()) {
      Throwable failure = fault.get();
      throw failure.getCause() instanceof IOException cause ? cause : new IOException(failure);
    }
    ended = arrival.isEmpty();
    chunk = arrival.orElse(new byte[0]);
    position = 0;
    return !ended;
  }

  @Override
  public void close() {
    exchange.cancel(true);
  }
}
