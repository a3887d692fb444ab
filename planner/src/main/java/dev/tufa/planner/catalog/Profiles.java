package dev.tufa.planner.catalog;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.tufa.core.Cancellation;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.store.CatalogStore;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Profile;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.TableIdentity;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.validate.View;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;

/** Makes profiles when they are asked for, and keeps each until its table changes. */
public final class Profiles {
  /** Part of each state, so that a profile in another form is made again. */
  private static final String FORMAT = "1";

  /** How long a profile serves if its source cannot tell when it changes. */
  private static final Duration FRESH = Duration.ofMinutes(5);

  private static final Supplier<ObjectMapper> JSON = Suppliers.memoize(ObjectMapper::new);

  private final Engine engine;
  private final CatalogStore store;
  private final Cache<List<Object>, Profile> recent =
      CacheBuilder.newBuilder().expireAfterWrite(FRESH).maximumSize(1_000).build();

  private record Key(String place, String state) {}

  Profiles(Engine engine, CatalogStore store) {
    this.engine = engine;
    this.store = store;
  }

  /**
   * Reads the table, unless its profile is at hand.
   *
   * @throws TufaException if it cannot be read, or not without a model or in bounded time
   */
  public Profile of(Table table, Cancellation cancellation) {
    Optional<Key> key = key(table);
    if (key.isPresent()) {
      return find(key.get()).orElseGet(() -> save(key.get(), make(table, cancellation)));
    } else if (table instanceof View || table.identity().isEmpty()) {
      return make(table, cancellation);
    }
    List<Object> which = List.of(table.identity(), List.copyOf(table.columns()));
    Profile profile = recent.getIfPresent(which);
    if (profile == null) {
      profile = make(table, cancellation);
      recent.put(which, profile);
    }
    return profile;
  }

  /** The profile of a table that is known to be unchanged. It reads no rows, and makes no store. */
  public Optional<Profile> known(Table table) {
    return key(table).flatMap(this::find);
  }

  /** For when a table has been written that may be one of those which cannot tell so. */
  public void expire() {
    recent.invalidateAll();
  }

  private Profile make(Table table, Cancellation cancellation) {
    try (Workspace workspace = engine.catalogWorkspace(cancellation)) {
      return new Profiler(new Queries(engine, workspace)).profile(table);
    }
  }

  /** A profile can be made again, so a store that fails here fails nothing. */
  private Optional<Profile> find(Key key) {
    return Attempt.of(() -> store.profile(key.place(), key.state()))
        .value()
        .flatMap(found -> found)
        .flatMap(Profiles::read);
  }

  private Profile save(Key key, Profile profile) {
    var unused =
        Attempt.of(
            () -> {
              store.saveProfile(
                  key.place(), key.state(), JSON.get().valueToTree(profile).toString());
              return profile;
            });
    return profile;
  }

  private static Optional<Profile> read(String json) {
    try {
      return Optional.of(JSON.get().readValue(json, Profile.class));
    } catch (JsonProcessingException damaged) {
      return Optional.empty();
    }
  }

  private Optional<Key> key(Table table) {
    return table
        .identity()
        .flatMap(identity -> state(table).map(state -> new Key(identity.place(), state)));
  }

  /** A view changes with its plan, and with any table that it reads. */
  private Optional<String> state(Table table) {
    List<String> parts = new ArrayList<>(List.of(FORMAT));
    List<Table> sources = List.of(table);
    if (table instanceof View) {
      RelNode plan = Queries.plan("SELECT * FROM " + Queries.name(table), table, engine);
      if (Expressions.isRandom(plan)) {
        return Optional.empty();
      }
      parts.add(RelOptUtil.toString(plan));
      sources = Queries.tablesOf(plan);
    }
    for (Table source : sources) {
      Optional<TableIdentity> identity =
          source.identity().filter(known -> known.state().isPresent());
      if (identity.isEmpty()) {
        return Optional.empty();
      }
      parts.addAll(List.of(identity.get().place(), identity.get().state().orElseThrow()));
      source.columns().forEach(column -> parts.addAll(List.of(column.name(), column.typeName())));
    }
    return Optional.of(Fingerprint.of(parts).toString());
  }
}
