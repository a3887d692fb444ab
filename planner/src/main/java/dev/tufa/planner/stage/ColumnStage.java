package dev.tufa.planner.stage;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.tufa.planner.engine.StoredRows;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.SemanticColumn;
import dev.tufa.planner.semantic.SemanticFunction;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.Util;

/**
 * Has the engine find its input's distinct texts, gets an answer for each, and joins those back.
 *
 * <p>In a correlated subquery the input differs for each outer row. There the stage takes the texts
 * of all outer rows at once, and the subquery stays correlated for the engine to run.
 */
final class ColumnStage {
  /** The engine repeats a row by way of a list, which cannot spill to disk. */
  private static final long MOST_REPEATED = 50_000_000;

  private final Exchange exchange;
  private final Scope scope;
  private final SemanticColumn column;
  private final List<Integer> texts;
  private final Answering answering;
  private final RelBuilder builder;

  ColumnStage(Answering answering) {
    this.exchange = answering.execution().exchange();
    this.scope = answering.scope();
    this.column = answering.column();
    this.texts = answering.task().columns();
    this.answering = answering;
    this.builder = Plans.builder(column.getCluster());
  }

  /** The input's columns as far as they are needed, then the answer. */
  RelNode run(RelNode input, Need need) {
    RelNode everyRow = scope.forAllOuterRows(input);
    if (SemanticFunction.MATCHES.isCalledBy(column.expression())) {
      JoinStage.checkSize(everyRow, exchange);
    }
    List<Integer> kept = need.among(input);
    if (Expressions.isCorrelated(input)) {
      builder.push(project(input, Iterables.concat(kept, texts)));
      join(kept.size(), exchange.censuses().fresh(project(everyRow, texts)), keys -> keys);
    } else {
      Optional<Census> enough =
          kept.isEmpty() && !need.ordered()
              ? Optional.of(exchange.censuses().of(project(input, texts)))
              : Optional.empty();
      enough
          .filter(census -> census.total() <= MOST_REPEATED)
          .ifPresentOrElse(this::repeat, () -> joinToStored(input, kept, need.ordered()));
    }
    return builder
        .project(
            Iterables.concat(need.padded(builder, input), List.of(Util.last(builder.fields()))))
        .build();
  }

  /** Where only the answers are needed the counts give them, and the input is not read again. */
  private void repeat(Census census) {
    builder.push(answering.of(census));
    builder.project(Util.skip(builder.fields(), texts.size()));
    EngineCalls.repeat(builder, 0);
  }

  /**
   * Rows are stored before any question is asked, so the source may change meanwhile. Where their
   * texts have been found before, and are still the same, a hash takes each text's place.
   */
  private void joinToStored(RelNode input, List<Integer> kept, boolean ordered) {
    Optional<Census> earlier = exchange.censuses().earlier(project(input, texts));
    UnaryOperator<List<RexNode>> key = values -> List.of(EngineCalls.hash(builder, values));
    Optional<StoredRows> hashed =
        earlier.isPresent()
            ? Optional.of(store(input, kept, key))
                .filter(rows -> earlier.get().agreesWith(project(rows, List.of(kept.size()))))
            : Optional.empty();
    StoredRows rows = hashed.orElseGet(() -> store(input, kept, values -> values));
    int number = rows.getRowType().getFieldCount() - 1;
    if (hashed.isPresent()) {
      builder.push(rows);
      join(kept.size(), earlier.orElseThrow(), key);
    } else {
      Census census = exchange.censuses().fresh(project(rows, Util.range(kept.size(), number)));
      builder.push(rows);
      join(kept.size(), census, values -> values);
    }
    if (ordered) {
      // A join shuffles rows, and filtering one table must keep their order.
      builder.sort(number);
    }
  }

  private StoredRows store(RelNode input, List<Integer> kept, UnaryOperator<List<RexNode>> key) {
    builder.push(input);
    return exchange.store(
        builder
            .project(Iterables.concat(builder.fields(kept), key.apply(builder.fields(texts))))
            .build());
  }

  /** Joins the answers to the builder's rows, whose key starts at some column. */
  private void join(int start, Census census, UnaryOperator<List<RexNode>> key) {
    builder.push(answering.of(census));
    List<RexNode> keys = key.apply(builder.fields().subList(0, texts.size()));
    builder.project(Iterables.concat(keys, List.of(Util.last(builder.fields()))));
    builder.join(
        JoinRelType.LEFT,
        IntStream.range(0, keys.size())
            .mapToObj(
                i ->
                    builder.call(
                        SqlStdOperatorTable.IS_NOT_DISTINCT_FROM,
                        builder.field(2, 0, start + i),
                        builder.field(2, 1, i)))
            .toList());
  }

  private RelNode project(RelNode rows, Iterable<Integer> columns) {
    return builder.push(rows).project(builder.fields(ImmutableList.copyOf(columns))).build();
  }
}
