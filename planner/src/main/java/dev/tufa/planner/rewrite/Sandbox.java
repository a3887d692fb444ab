package dev.tufa.planner.rewrite;

import com.google.common.collect.Lists;
import dev.tufa.operators.DistinctRows;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.StoredRows;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.stage.Census;
import dev.tufa.planner.stage.Exchange;
import dev.tufa.planner.stage.Execution;
import dev.tufa.planner.validate.Analyzer;
import dev.tufa.planner.validate.Parameters;
import java.sql.JDBCType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.tools.RelBuilder;

/**
 * Reads and runs the LLM's SQL. Whatever is wrong with it, the result is empty and not an error.
 */
public final class Sandbox {
  private static final int LONGEST = 4_000;
  private static final int TEXTS_AT_ONCE = 50_000;
  private static final Duration DEADLINE = Duration.ofSeconds(10);

  private final Engine engine;
  private final Exchange exchange;

  public Sandbox(Execution execution) {
    this.engine = execution.engine();
    this.exchange = execution.exchange();
  }

  /**
   * The SQL as an expression over x, or with two inputs over x and y, if {@link Vetting} allows it.
   */
  public Optional<Formula> compile(String sql, int inputs) {
    var table = new Inputs(List.of("x", "y").subList(0, inputs));
    try {
      if (sql.length() > LONGEST
          || !(Parser.parse("SELECT (" + sql + "\n) FROM " + table.name())
              instanceof Statement.Query query)
          || !(query.tree() instanceof SqlSelect select)
          || !isOneExpression(select)
          || !new Vetting(table.names()).allows(select.getSelectList().get(0))) {
        return Optional.empty();
      }
      RelNode plan = Analyzer.analyze(query, Parameters.UNKNOWN, engine, List.of(table)).plan();
      return plan instanceof Project project && project.getInput() instanceof TableScan
          ? Optional.of(new Formula(project.getProjects().get(0)))
          : Optional.empty();
    } catch (RuntimeException | AssertionError | StackOverflowError e) {
      // Calcite has no one exception for SQL that it cannot convert.
      return Optional.empty();
    }
  }

  /**
   * The value of a formula over x for each text, as text. A value is empty where it is NULL or
   * raises an error, and the whole is empty if the formula cannot run in time.
   */
  public Optional<List<Optional<String>>> evaluate(Formula formula, List<String> texts) {
    List<Optional<String>> values = new ArrayList<>();
    for (List<String> part : Lists.partition(texts, TEXTS_AT_ONCE)) {
      RelNode table = exchange.table(part);
      RelBuilder builder = Plans.builder(table.getCluster()).push(table);
      builder.project(formula.orNull(builder.getRexBuilder()).over(builder.field(0)));
      Optional<StoredRows> rows = exchange.tryStore(builder.build(), DEADLINE);
      if (rows.isEmpty()) {
        return Optional.empty();
      }
      values.addAll(exchange.texts(rows.get()));
    }
    return Optional.of(values);
  }

  /**
   * The distinct rows, each with the value of a safe formula over its columns, unless that takes
   * too long.
   */
  public Optional<DistinctRows> withValue(RelNode rows, RexNode value) {
    // The deadline is for the formula, and not for the work that gives its rows.
    Census census = exchange.censuses().of(rows);
    return census.rowsWith(value, DEADLINE.multipliedBy(1 + census.size() / TEXTS_AT_ONCE));
  }

  /** The text may have closed its parenthesis, and brought clauses of its own. */
  private static boolean isOneExpression(SqlSelect select) {
    return select.getSelectList().size() == 1
        && select.getFrom() instanceof SqlIdentifier
        && select.getOperandList().stream()
                .filter(
                    part -> part != null && !(part instanceof SqlNodeList list && list.isEmpty()))
                .count()
            == 2;
  }

  /** The only table that a proposal can see. It is never read. */
  private record Inputs(List<String> names) implements Table {
    @Override
    public String schema() {
      return DEFAULT_SCHEMA;
    }

    @Override
    public String name() {
      return "inputs";
    }

    @Override
    public List<Column> columns() {
      return names.stream()
          .map(name -> new Column(name, "VARCHAR", JDBCType.VARCHAR, 0, 0))
          .toList();
    }

    @Override
    public String sql() {
      return name();
    }
  }
}
