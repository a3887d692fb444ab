package dev.tufa.agent.mcp;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.Cancellation;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * One client's messages, a line each. The SDK's own transport passes no cancellation on, ends at
 * the first bad line and does not say when its input has closed.
 */
final class LineTransport implements McpServerTransportProvider {
  private static final String CANCELLATION = "cancellation";
  private static final String UNREADABLE =
      "{\"jsonrpc\":\"2.0\",\"id\":null,\"error\":{\"code\":-32700,\"message\":\"Each line must be one JSON-RPC message.\"}}";

  private final McpJsonMapper json;
  private final Writer output;

  /** By id, the requests whose answers are still wanted. */
  private final Map<Object, Cancellation> open = new ConcurrentHashMap<>();

  private @Nullable McpServerSession session;

  LineTransport(McpJsonMapper json, Writer output) {
    this.json = json;
    this.output = output;
  }

  /** That of the request which is being handled in this context. */
  static Cancellation cancellation(McpTransportContext context) {
    return (Cancellation) context.get(CANCELLATION);
  }

  /** Returns when the input ends, having cancelled whatever still runs. */
  void serve(BufferedReader input) throws IOException {
    try {
      for (String line = input.readLine(); line != null; line = input.readLine()) {
        if (!line.isBlank()) {
          receive(line);
        }
      }
    } finally {
      open.keySet().forEach(this::cancel);
    }
  }

  private void receive(String line) {
    McpSchema.JSONRPCMessage message;
    try {
      message = McpSchema.deserializeJsonRpcMessage(json, line);
    } catch (IOException | RuntimeException e) {
      write(UNREADABLE);
      return;
    }
    var cancellation = new Cancellation();
    if (message instanceof McpSchema.JSONRPCRequest request) {
      open.put(request.id(), cancellation);
    } else if (message instanceof McpSchema.JSONRPCNotification notice
        && notice.method().equals("notifications/cancelled")) {
      if (notice.params() instanceof Map<?, ?> parameters) {
        Optional.ofNullable(parameters.get("requestId")).ifPresent(this::cancel);
      }
      return;
    }
    var context = McpTransportContext.create(Map.of(CANCELLATION, cancellation));
    var unused =
        requireNonNull(session)
            .handle(message)
            .contextWrite(outer -> outer.put(McpTransportContext.KEY, context))
            .onErrorComplete()
            .subscribe();
  }

  private void cancel(Object id) {
    Optional.ofNullable(open.remove(id)).ifPresent(Cancellation::cancel);
  }

  private void send(McpSchema.JSONRPCMessage message) {
    // The protocol wants no answer to a request that was cancelled.
    if (message instanceof McpSchema.JSONRPCResponse response
        && open.remove(response.id()) == null) {
      return;
    }
    try {
      write(json.writeValueAsString(message));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private synchronized void write(String line) {
    try {
      output.append(line).append('\n').flush();
    } catch (IOException e) {
      // The client has gone, so nothing more should be spent for it.
      open.keySet().forEach(this::cancel);
    }
  }

  @Override
  public void setSessionFactory(McpServerSession.Factory factory) {
    session =
        factory.create(
            new McpServerTransport() {
              @Override
              public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
                return Mono.fromRunnable(() -> send(message));
              }

              @Override
              public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
                return json.convertValue(data, type);
              }

              @Override
              public Mono<Void> closeGracefully() {
                return Mono.empty();
              }
            });
  }

  @Override
  public Mono<Void> notifyClients(String method, Object parameters) {
    return requireNonNull(session).sendNotification(method, parameters);
  }

  @Override
  public Mono<Void> closeGracefully() {
    return requireNonNull(session).closeGracefully();
  }
}
