package dev.tufa.jdbc.connection;

import dev.tufa.Progress;
import dev.tufa.core.settings.Settings;
import dev.tufa.planner.Description;
import dev.tufa.planner.Session;
import dev.tufa.planner.SessionState;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Table;
import dev.tufa.wiring.Parts;
import dev.tufa.wiring.Supplied;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** A session in this process. */
public final class Backend implements Gateway {
  private final Session session;
  private final boolean writable;
  private final Runnable onClose;
  private final AtomicBoolean closed = new AtomicBoolean();

  public Backend(Session session, boolean writable, Runnable onClose) {
    this.writable = writable;
    this.session = session;
    this.onClose = onClose;
  }

  /** A session on the parts that these sources and settings name. */
  public static Backend open(
      List<String> places, Settings settings, Map<String, String> environment) {
    var parts = new Parts(places, settings, environment, Supplied.NOTHING);
    return new Backend(parts.newSession(), settings.writable(), parts::close);
  }

  @Override
  public Description describe(String sql) {
    return session.describe(sql);
  }

  @Override
  public Job newJob(Consumer<Progress> progress) {
    return new LocalJob(session, progress);
  }

  @Override
  public List<Table> tables() {
    return session.tables();
  }

  @Override
  public Map<String, Engine.FunctionKind> functions() {
    return session.functions();
  }

  @Override
  public SessionState state() {
    return session.state();
  }

  @Override
  public boolean writable() {
    return writable;
  }

  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      onClose.run();
    }
  }
}
