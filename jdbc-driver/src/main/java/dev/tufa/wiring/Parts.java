package dev.tufa.wiring;

import com.google.common.io.Closer;
import dev.tufa.core.Cancellation;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.model.Llm;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.AnswerStore;
import dev.tufa.core.store.CatalogStore;
import dev.tufa.core.store.EventLog;
import dev.tufa.core.store.Memories;
import dev.tufa.core.store.Project;
import dev.tufa.core.store.Records;
import dev.tufa.core.store.ResultFiles;
import dev.tufa.duckdb.DuckDbEngine;
import dev.tufa.duckdb.Source;
import dev.tufa.models.Models;
import dev.tufa.models.talk.Speaker;
import dev.tufa.planner.Session;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.memory.Recollection;
import dev.tufa.planner.results.Results;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An engine, models and a store. All who name the same ones in one process get the same ones. The
 * models and the store open only when first needed.
 */
public final class Parts implements AutoCloseable {
  private static final Shared<Object, DuckDbEngine> ENGINES = new Shared<>(DuckDbEngine::close);
  private static final Shared<Object, Engine> OVERLAID = new Shared<>(Engine::close);
  private static final Shared<Object, Models> MODELS = new Shared<>(Models::close);
  private static final Shared<Object, AnswerStore> STORES = new Shared<>(AnswerStore::close);

  private final Settings settings;
  private final Closer leases = Closer.create();
  private final Engine engine;
  private final Models models;
  private final Llm llm;
  private final Optional<Llm> small;
  private final Embedder embedder;
  private final CatalogStore catalog;
  private final Records records;
  private final ResultFiles passingResults;
  private @Nullable AnswerStore store;
  private boolean closed;

  public Parts(
      List<String> places, Settings settings, Map<String, String> environment, Supplied supplied) {
    this.settings = supplied.shownIn(settings);
    this.catalog = new CatalogStore(settings.get(Settings.STORE));
    leases.register(catalog::close);
    var project = new Project(places, settings, environment);
    this.records = Records.in(settings.get(Settings.STORE), project);
    leases.register(records::close);
    this.passingResults = new ResultFiles(Optional.empty(), project);
    leases.register(passingResults::close);
    List<Source> sources = new ArrayList<>();
    places.forEach(place -> sources.add(new Source(null, place)));
    settings.sources().forEach((name, place) -> sources.add(new Source(name, place)));
    List<String> writable = settings.get(Settings.WRITABLE);
    try {
      models =
          hold(
              MODELS.lease(
                  Models.identity(settings, environment), () -> new Models(settings, environment)));
      llm = supplied.llm().orElseGet(models::llm);
      small = models.small(llm);
      embedder = supplied.embedder().orElseGet(models::embedder);
      Optional<ZoneId> zone = supplied.overlay().flatMap(Overlay::timeZone);
      DuckDbEngine opened =
          hold(
              ENGINES.lease(
                  supplied.tables().isEmpty() ? List.of(sources, writable, zone) : this,
                  () -> DuckDbEngine.open(sources, writable, zone)));
      supplied.tables().forEach(tables -> tables.accept(opened));
      engine =
          supplied
              .overlay()
              .or(
                  () ->
                      settings
                          .get(Settings.ENGINE)
                          .map(master -> Overlays.attach(master, environment)))
              .map(overlay -> overlaid(opened, overlay))
              .orElse(opened);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private Engine overlaid(DuckDbEngine local, Overlay overlay) {
    leases.register(overlay::close);
    return hold(OVERLAID.lease(List.of(local, overlay), () -> overlay.over(local)));
  }

  /** A session has settings and a history of its own. Results that it keeps end on close. */
  public Session newSession() {
    var results = new Results(passingResults, UUID.randomUUID().toString());
    return newSession(new Recollection(records, Optional.empty(), results));
  }

  /** A session whose results are the conversation's, and outlast the process. */
  public Session newSession(String conversation) {
    var results = new Results(records.results(), conversation);
    return newSession(new Recollection(records, Optional.of(conversation), results));
  }

  private Session newSession(Recollection recollection) {
    return new Session(engine, settings, llm, small, embedder, this::store, catalog, recollection);
  }

  /** The conversations about these sources. */
  public EventLog events() {
    return records.events();
  }

  public Memories memories() {
    return records.memories();
  }

  /** Deletes a conversation's events and results, and returns whether it had any events. */
  public boolean forget(String conversation) {
    return records.forget(conversation) > 0;
  }

  /** The model of the setting {@code llm}, to drive an agent. The embedded one is refused. */
  public Speaker speaker() {
    return models.speaker();
  }

  public synchronized AnswerStore store() {
    if (closed) {
      throw Cancellation.exception();
    } else if (store == null) {
      Optional<Path> folder = settings.get(Settings.STORE);
      Object key = folder.<Object>map(path -> path.toAbsolutePath().normalize()).orElse(this);
      store = hold(STORES.lease(key, () -> AnswerStore.open(folder)));
    }
    return store;
  }

  private <V> V hold(Shared.Lease<V> lease) {
    leases.register(lease::close);
    return lease.value();
  }

  @Override
  public synchronized void close() {
    closed = true;
    try {
      leases.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
