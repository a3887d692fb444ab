package dev.tufa.planner.catalog;

import dev.tufa.core.Cancellation;
import dev.tufa.core.store.CatalogStore;
import dev.tufa.planner.catalog.join.JoinFinder;
import dev.tufa.planner.catalog.join.SuggestedJoin;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Table;
import java.util.List;

/** One connection's catalog. It knows nothing of the statements and tables that show it. */
public final class SemanticCatalog {
  private final Engine engine;
  private final CatalogStore store;
  private final Profiles profiles;

  public SemanticCatalog(Engine engine, CatalogStore store) {
    this.engine = engine;
    this.store = store;
    this.profiles = new Profiles(engine, store);
  }

  public Profiles profiles() {
    return profiles;
  }

  /** Nothing is read until a description is asked for. */
  public Descriptions descriptionsOf(Table table) {
    return new Descriptions(table, store);
  }

  /** Whether what it keeps outlasts the connection. */
  public boolean isLasting() {
    return store.isLasting();
  }

  /** The table, with its descriptions as its remarks. It is for listing, and not for a plan. */
  public Table described(Table table) {
    return new DescribedTable(table, descriptionsOf(table));
  }

  /**
   * The likely joins from columns of some tables to keys of others, the best first. Tables that
   * cannot be read are left out.
   *
   * @param all the tables that the columns could refer to instead
   */
  public List<SuggestedJoin> joins(
      List<Table> from, List<Table> to, List<Table> all, Cancellation cancellation) {
    return new JoinFinder(engine, profiles, cancellation).between(from, to, all);
  }

  /** For a table that is gone, so that the next one in its place starts afresh. */
  public void forget(Table table) {
    table.identity().ifPresent(identity -> store.forget(identity.place()));
  }
}
