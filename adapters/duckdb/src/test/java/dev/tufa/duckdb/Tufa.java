package dev.tufa.duckdb;

import static java.util.stream.Collectors.joining;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Price;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.model.Llm;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.AnswerStore;
import dev.tufa.core.store.CatalogStore;
import dev.tufa.core.store.Project;
import dev.tufa.core.store.Records;
import dev.tufa.operators.Operators;
import dev.tufa.operators.StatementContext;
import dev.tufa.planner.Session;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.memory.Recollection;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.results.Results;
import dev.tufa.planner.stage.Exchange;
import dev.tufa.planner.stage.Execution;
import dev.tufa.planner.stage.Journal;
import dev.tufa.planner.stage.Shares;
import dev.tufa.planner.validate.Analyzer;
import dev.tufa.planner.validate.Parameters;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/** A session on some files, with a {@link WordLlm} and a store of its own. */
public final class Tufa implements AutoCloseable {
  public static final Path SHOP = Path.of("src/test/resources/dev/tufa/duckdb/shop");

  /** Vectors that say nothing, so the cascade learns from words alone. */
  private static final Embedder EMBEDDER =
      (texts, progress, cancellation) ->
          texts.stream().map(text -> new float[] {1}).toArray(float[][]::new);

  private static final Settings SETTINGS = Settings.DEFAULTS.with("seed", "1");

  final WordLlm llm = new WordLlm();
  final Session session;
  private final Engine engine;
  private final Llm model;
  private final Settings settings;
  private final AnswerStore store = AnswerStore.open(Optional.empty());

  public Tufa(Path... sources) {
    this(Arrays.stream(sources).map(path -> new Source(null, path.toString())).toList());
  }

  Tufa(List<Source> sources) {
    this(sources, Optional.empty(), SETTINGS, engine -> engine);
  }

  /** On an engine that is changed in some way. */
  Tufa(Path source, UnaryOperator<Engine> change) {
    this(List.of(new Source(null, source.toString())), Optional.empty(), SETTINGS, change);
  }

  /** With another model in the place of the {@link WordLlm}, and other settings. */
  Tufa(Llm other, UnaryOperator<Settings> change, Path source) {
    this(other, change, source, engine -> engine);
  }

  Tufa(Llm other, UnaryOperator<Settings> change, Path source, UnaryOperator<Engine> around) {
    this(
        List.of(new Source(null, source.toString())),
        Optional.of(other),
        change.apply(SETTINGS),
        around);
  }

  private Tufa(
      List<Source> sources, Optional<Llm> other, Settings settings, UnaryOperator<Engine> change) {
    this.settings = settings;
    model = other.orElse(llm);
    engine = change.apply(DuckDbEngine.open(sources));
    Records records = Records.in(Optional.empty(), new Project(List.of(), settings, Map.of()));
    session =
        new Session(
            engine,
            settings,
            model,
            Optional.empty(),
            EMBEDDER,
            () -> store,
            new CatalogStore(Optional.empty()),
            new Recollection(records, Optional.empty(), new Results(records.results(), "")));
  }

  Rows query(String sql, Object... parameters) {
    return session.newRun(Progress.SILENT).execute(sql, Arrays.asList(parameters), 0).orElseThrow();
  }

  /** Hands a query's plan, as converted, to some of the planner's own work. */
  public <T> T withPlan(
      String sql, UnaryOperator<Operators> view, BiFunction<RelNode, Execution, T> work) {
    var meter = new Meter(new Price(1, 4, false));
    var cancellation = new Cancellation();
    Operators operators =
        view.apply(
            Operators.of(
                new StatementContext(
                    settings,
                    model,
                    Optional.empty(),
                    EMBEDDER,
                    store,
                    meter,
                    Progress.SILENT,
                    cancellation)));
    RelNode plan =
        Analyzer.analyze((Statement.Query) Parser.parse(sql), Parameters.UNKNOWN, engine).plan();
    try (Workspace workspace = engine.workspace(cancellation, Progress.SILENT)) {
      return work.apply(
          plan,
          new Execution(
              settings,
              engine,
              new Exchange(workspace, plan.getCluster()),
              () -> operators,
              new Shares(1),
              new Journal(meter)));
    }
  }

  void set(String assignment) {
    session.newRun(Progress.SILENT).execute("SET " + assignment, List.of(), 0);
  }

  /** The rows, each as its values between bars. */
  List<String> rows(String sql, Object... parameters) {
    return lines(query(sql, parameters));
  }

  static List<String> lines(Rows rows) {
    try (rows) {
      List<String> lines = new ArrayList<>();
      while (rows.next()) {
        lines.add(
            IntStream.range(0, rows.columns().size())
                .mapToObj(i -> String.valueOf(rows.get(i)))
                .collect(joining("|")));
      }
      return lines;
    }
  }

  @Override
  public void close() {
    engine.close();
    store.close();
  }
}
