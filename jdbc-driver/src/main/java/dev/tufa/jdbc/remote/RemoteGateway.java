package dev.tufa.jdbc.remote;

import com.google.common.base.Suppliers;
import dev.tufa.Progress;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.settings.Settings;
import dev.tufa.jdbc.connection.Gateway;
import dev.tufa.jdbc.connection.Job;
import dev.tufa.planner.Description;
import dev.tufa.planner.SessionState;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Table;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** One connection on a server. */
public final class RemoteGateway implements Gateway {
  /** What stands before a server's address, in the place of a source. */
  public static final String PREFIX = "remote:";

  private static final Duration FAREWELL = Duration.ofSeconds(10);

  private final String id = UUID.randomUUID().toString();
  private final AtomicInteger statements = new AtomicInteger();
  private final Channel channel;
  private final boolean writable;

  /** The properties are the token as {@code password}, a {@code certificate}, and settings. */
  public RemoteGateway(List<String> sources, List<Map.Entry<String, String>> properties) {
    if (sources.size() > 1) {
      throw new TufaException(
          ErrorCode.BAD_SOURCE, "A server has its own sources. Name nothing but its address.");
    }
    Map<String, String> settings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Map.Entry<String, String> property : properties) {
      // Tools send an empty password when none was typed, which must not hide the URL's.
      if (!property.getValue().isEmpty() || !property.getKey().equalsIgnoreCase("password")) {
        settings.put(property.getKey(), property.getValue());
      }
    }
    settings.remove("user");
    this.channel =
        new Channel(
            sources.get(0).substring(PREFIX.length()),
            Optional.ofNullable(settings.remove("password")),
            Optional.ofNullable(settings.remove("certificate")).map(Tls::trusting));
    // The server checks these too, but a key that was given by mistake must not travel.
    settings.keySet().forEach(Settings.DEFAULTS.forRemoteClient(false)::checkChangeableBySql);
    this.writable = channel.send(new Request.Open(id, settings), Reply.Opened.class).writable();
  }

  @Override
  public boolean writable() {
    return writable;
  }

  @Override
  public Description describe(String sql) {
    return channel.send(new Request.Describe(id, sql), Description.class);
  }

  @Override
  public List<Table> tables() {
    return channel.send(new Request.Tables(id), Reply.Tables.class).tables().stream()
        .<Table>map(
            listed ->
                new RemoteTable(
                    listed,
                    Suppliers.memoize(
                        () ->
                            channel.send(
                                new Request.Columns(id, listed.schema(), listed.name()),
                                Reply.Columns.class))))
        .toList();
  }

  @Override
  public Map<String, Engine.FunctionKind> functions() {
    return channel.send(new Request.Functions(id), Reply.Functions.class).functions();
  }

  @Override
  public SessionState state() {
    return channel.send(new Request.State(id), SessionState.class);
  }

  @Override
  public Job newJob(Consumer<Progress> progress) {
    return new RemoteJob(channel, id, statements.incrementAndGet(), progress);
  }

  @Override
  public boolean answersWithin(Duration time) {
    try {
      channel.send(new Request.Ping(id), Reply.Done.class, time);
      return true;
    } catch (TufaException e) {
      return false;
    }
  }

  @Override
  public void close() {
    try {
      channel.send(new Request.Close(id), Reply.Done.class, FAREWELL);
    } catch (TufaException unreachable) {
      // The server closes an idle connection by itself.
    }
  }
}
