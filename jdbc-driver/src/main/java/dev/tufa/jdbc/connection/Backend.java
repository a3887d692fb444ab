package dev.tufa.jdbc.connection;

import dev.tufa.Progress;
import dev.tufa.core.model.Llm;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.AnswerStore;
import dev.tufa.duckdb.DuckDbEngine;
import dev.tufa.duckdb.Source;
import dev.tufa.models.Models;
import dev.tufa.planner.Description;
import dev.tufa.planner.Session;
import dev.tufa.planner.SessionState;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The parts behind one connection. The models and the store open only when first needed. */
public final class Backend implements Gateway {
  private final Settings settings;
  private final Models models;
  private final Engine engine;
  private final Session session;
  private @Nullable AnswerStore store;

  public Backend(List<String> places, Settings settings, Map<String, String> environment) {
    List<Source> sources = new ArrayList<>();
    places.forEach(place -> sources.add(new Source(null, place)));
    settings.sources().forEach((name, place) -> sources.add(new Source(name, place)));
    this.settings = settings;
    this.models = new Models(settings, environment);
    Llm llm = models.llm();
    this.engine = DuckDbEngine.open(sources);
    this.session =
        new Session(engine, settings, llm, models.small(), models.embedder(), this::store);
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

  private synchronized AnswerStore store() {
    if (store == null) {
      store = AnswerStore.open(settings.get(Settings.STORE));
    }
    return store;
  }

  @Override
  public synchronized void close() {
    AnswerStore opened = store;
    try (opened;
        engine) {
      models.close();
    }
  }
}
