package dev.tufa.planner.system;

import static java.sql.JDBCType.BIGINT;
import static java.sql.JDBCType.BOOLEAN;
import static java.sql.JDBCType.DOUBLE;
import static java.sql.JDBCType.TIMESTAMP_WITH_TIMEZONE;
import static java.sql.JDBCType.VARCHAR;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.settings.Setting;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.PastStatement;
import dev.tufa.planner.catalog.SemanticCatalog;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Engine.FunctionKind;
import dev.tufa.planner.engine.Export;
import dev.tufa.planner.engine.Profile;
import dev.tufa.planner.engine.Reach;
import dev.tufa.planner.engine.SavedView;
import dev.tufa.planner.engine.Shelf;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.memory.Recollection;
import dev.tufa.planner.validate.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexCall;

/** An engine that has Tufa's own tables besides those of the sources. */
public record SystemTables(
    Engine engine,
    Settings settings,
    History history,
    SemanticCatalog catalog,
    Recollection recollection)
    implements Engine {
  private static final Layout<History.Entry> QUERIES =
      new Layout<History.Entry>()
          .with("id", "A random name for the statement", VARCHAR, entry -> entry.statement().id())
          .with(
              "started",
              "When it started",
              TIMESTAMP_WITH_TIMEZONE,
              entry -> entry.statement().started())
          .with(
              "this_connection",
              "Whether it ran on this connection, and so has its words",
              BOOLEAN,
              History.Entry::own)
          .maybe(
              "sql",
              "Its text, with ? for the values if it ran elsewhere",
              VARCHAR,
              entry -> unlessEmpty(entry.statement().sql()))
          .maybe("error", "Why it failed, or NULL", VARCHAR, entry -> entry.statement().error())
          .with("llm", "The model that it ran under", VARCHAR, entry -> entry.statement().llm())
          .with("mode", "The mode that it ran under", VARCHAR, entry -> entry.statement().mode())
          .with(
              "judgments",
              "Texts or pairs that the LLM was asked about",
              BIGINT,
              entry -> cost(entry).judgments())
          .with(
              "reused",
              "Texts or pairs that the store had answers for",
              BIGINT,
              entry -> cost(entry).reused())
          .with(
              "unanswered",
              "Texts or pairs that were left NULL",
              BIGINT,
              entry -> cost(entry).unanswered())
          .with("tokens", "The tokens of all models", BIGINT, entry -> cost(entry).bill().tokens())
          .with("dollars", "What all models cost", DOUBLE, entry -> cost(entry).bill().dollars())
          .with(
              "price_assumed",
              "Whether the price is a guess",
              BOOLEAN,
              entry -> cost(entry).bill().assumed())
          .with(
              "seconds",
              "The time until its first row was ready",
              DOUBLE,
              entry -> cost(entry).time().toMillis() / 1000.0)
          .maybe(
              "promise",
              "What its operators promise",
              VARCHAR,
              entry -> unlessEmpty(entry.statement().promise()))
          .maybe(
              "recall",
              "The lowest recall that was proved",
              DOUBLE,
              entry -> proved(entry).map(Promise.Proved::recall))
          .maybe(
              "precision",
              "The lowest precision that was proved",
              DOUBLE,
              entry -> proved(entry).map(Promise.Proved::precision))
          .maybe(
              "confidence",
              "The confidence of those bounds",
              DOUBLE,
              entry -> proved(entry).map(Promise.Proved::confidence));

  private static final Layout<PastStatement.Failure> FAILURES =
      new Layout<PastStatement.Failure>()
          .with(
              "query_id",
              "The id of the statement in tufa.queries",
              VARCHAR,
              PastStatement.Failure::statement)
          .maybe("instruction", "What was asked", VARCHAR, failure -> failure.text().instruction())
          .maybe(
              "text",
              "The text that was asked about",
              VARCHAR,
              failure -> at(failure.text().texts(), 0))
          .maybe(
              "other_text",
              "A pair's second text",
              VARCHAR,
              failure -> at(failure.text().texts(), 1))
          .with("reason", "What went wrong", VARCHAR, failure -> failure.text().reason())
          .maybe(
              "text_sha256",
              "The hash of the whole text",
              VARCHAR,
              failure -> at(failure.text().hashes(), 0))
          .maybe(
              "other_text_sha256",
              "The hash of the whole second text",
              VARCHAR,
              failure -> at(failure.text().hashes(), 1));

  /** No rows are read, and so the store is not opened, until a query names a table. */
  @Override
  public List<Table> tables(Reach reach) {
    List<Table> all = new ArrayList<>(engine.tables(reach));
    List<Table> own =
        new ArrayList<>(CatalogTables.of(Suppliers.memoize(this::tables), catalog, engine));
    own.addAll(
        List.of(
            FAILURES.table(
                "failures",
                "The texts and pairs that the LLM left unanswered, and why",
                history::failures,
                engine),
            QUERIES.table(
                "queries",
                "What each statement cost, and what it proved",
                history::statements,
                engine),
            new Layout<Setting<?>>()
                .with("name", "The setting's name", VARCHAR, Setting::name)
                .maybe(
                    "value",
                    "Its value now",
                    VARCHAR,
                    setting -> unlessEmpty(settings.shown(setting)))
                .maybe(
                    "default_value",
                    "Its value if nobody gives one",
                    VARCHAR,
                    setting -> unlessEmpty(setting.fallback()))
                .with(
                    "sql_can_set",
                    "Whether SET and hints can change it",
                    BOOLEAN,
                    setting -> setting.scope() == Setting.Scope.STATEMENT)
                .table("settings", "The settings in force", SystemTables::shownSettings, engine)));
    own.addAll(RecordTables.of(recollection, settings.isRemote(), engine));
    own.addAll(recollection.results().tables(engine));
    for (SavedView saved : engine.views(reach)) {
      var view = new View(saved, this);
      if (all.stream().noneMatch(table -> sameName(table, view))) {
        all.add(view);
      }
    }
    all.removeIf(table -> own.stream().anyMatch(mine -> sameName(mine, table)));
    all.addAll(own);
    return all;
  }

  @Override
  public Optional<Profile> knownProfile(Table table) {
    return catalog.profiles().known(table);
  }

  @Override
  public List<String> databases() {
    return engine.databases();
  }

  @Override
  public List<String> unreached() {
    return engine.unreached();
  }

  @Override
  public List<SavedView> views(Reach reach) {
    return engine.views(reach);
  }

  @Override
  public Shelf shelf(String schema) {
    return engine.shelf(schema);
  }

  @Override
  public Export export(String file, boolean overwrite, boolean raw) {
    return engine.export(file, overwrite, raw);
  }

  @Override
  public Table table(
      String schema,
      String name,
      List<Column> columns,
      Supplier<List<List<Optional<String>>>> rows) {
    return engine.table(schema, name, columns, rows);
  }

  @Override
  public String currentSchema() {
    return settings.get(Settings.SCHEMA);
  }

  @Override
  public Map<String, FunctionKind> functions() {
    return engine.functions();
  }

  @Override
  public String typeOf(RexCall call) {
    return engine.typeOf(call);
  }

  @Override
  public Workspace workspace(Cancellation cancellation, Progress progress) {
    return engine.workspace(cancellation, progress);
  }

  @Override
  public Workspace catalogWorkspace(Cancellation cancellation) {
    return engine.catalogWorkspace(cancellation);
  }

  @Override
  public void close() {
    engine.close();
  }

  private static List<Setting<?>> shownSettings() {
    return Settings.ALL.stream()
        .filter(setting -> setting.scope() != Setting.Scope.SECRET)
        .toList();
  }

  private static boolean sameName(Table one, Table other) {
    return one.schema().equalsIgnoreCase(other.schema())
        && one.name().equalsIgnoreCase(other.name());
  }

  private static PastStatement.Cost cost(History.Entry entry) {
    return entry.statement().cost();
  }

  private static Optional<Promise.Proved> proved(History.Entry entry) {
    return entry.statement().proved();
  }

  private static Optional<String> unlessEmpty(String text) {
    return Optional.ofNullable(Strings.emptyToNull(text));
  }

  private static Optional<String> at(List<String> texts, int index) {
    return texts.stream().skip(index).findFirst();
  }
}
