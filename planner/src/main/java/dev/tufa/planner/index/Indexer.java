package dev.tufa.planner.index;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.Names;
import dev.tufa.core.TufaException;
import dev.tufa.operators.index.Index;
import dev.tufa.operators.index.Indexes;
import dev.tufa.planner.command.Desk;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.TableIdentity;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.SemanticFunction;
import dev.tufa.planner.stage.Exchange;
import dev.tufa.planner.stage.Probes;
import dev.tufa.planner.validate.Analyzer;
import dev.tufa.planner.validate.Parameters;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.tools.RelBuilder;

/** Brings indexes up to date with their columns. */
public record Indexer(Desk desk) {
  /** Updates the indexes of those of a plan's tables that are known to have changed. */
  public void follow(RelNode plan) {
    if (!Indexes.mayExist(desk.settings()) || !searches(plan)) {
      return;
    }
    Expressions.nodes(plan)
        .filter(TableScan.class::isInstance)
        .flatMap(scan -> Stream.ofNullable(((TableScan) scan).getTable().unwrap(Table.class)))
        .distinct()
        .forEach(this::follow);
  }

  Index of(Table table, String column) {
    return new Indexes(desk.context())
        .of(
            table.identity().map(TableIdentity::place).orElse(table.schema() + "." + table.name()),
            column);
  }

  /** Gives the number of distinct texts, or nothing if another statement is changing the index. */
  OptionalInt update(Table table, String column) {
    String state = table.identity().flatMap(TableIdentity::state).orElse("");
    String sql =
        "SELECT %s FROM %s.%s"
            .formatted(
                Names.quoted(column), Names.quoted(table.schema()), Names.quoted(table.name()));
    RelNode rows =
        Analyzer.analyze((Statement.Query) Parser.parse(sql), Parameters.UNKNOWN, desk.engine())
            .plan();
    RelBuilder builder = Plans.builder(rows.getCluster()).push(rows);
    RelNode asText = builder.project(Exchange.asText(builder, builder.field(0))).build();
    List<String> texts =
        desk.fetch(rows).censuses().fresh(asText).rowsFor("An index").texts(0).stream()
            .filter(text -> !text.isBlank())
            .toList();
    return of(table, column).update(texts, state)
        ? OptionalInt.of(texts.size())
        : OptionalInt.empty();
  }

  private void follow(Table table) {
    Optional<String> state = table.identity().flatMap(TableIdentity::state);
    for (Column column : state.isPresent() ? table.columns() : List.<Column>of()) {
      if (of(table, column.name())
          .state()
          .filter(indexed -> !indexed.equals(state.get()))
          .isPresent()) {
        tryUpdate(table, column.name());
      }
    }
  }

  /** The query needs no index, so one that cannot be written or held does not fail it. */
  private void tryUpdate(Table table, String column) {
    try {
      var unused = update(table, column);
    } catch (TufaException e) {
      if (e.code() != ErrorCode.STORE && e.code() != ErrorCode.LIMIT_EXCEEDED) {
        throw e;
      }
      desk.meter().warn(e.getMessage());
    }
  }

  private static boolean searches(RelNode plan) {
    return Expressions.nodes(plan).noneMatch(Probes::isProbe)
        && Expressions.nodes(plan)
            .flatMap(node -> Expressions.of(node).stream())
            .flatMap(Expressions::parts)
            .anyMatch(
                part ->
                    Stream.of(
                            SemanticFunction.SIMILARITY,
                            SemanticFunction.MATCHES,
                            SemanticFunction.RESOLVE)
                        .anyMatch(function -> function.isCalledBy(part)));
  }
}
