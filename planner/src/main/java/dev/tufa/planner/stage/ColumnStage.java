package dev.tufa.planner.stage;

import com.google.common.collect.Iterables;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.Pairing;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.SemanticColumn;
import dev.tufa.planner.semantic.SemanticFunction;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.Util;

/**
 * Has the engine find its input's distinct texts, gets an answer for each, and joins those back.
 *
 * <p>In a correlated subquery the input differs for each outer row. There the stage takes the texts
 * of all outer rows at once, and the subquery stays correlated for the engine to run.
 */
record ColumnStage(Exchange exchange, Scope scope) {
  RelNode run(
      SemanticColumn column,
      RelNode input,
      List<Integer> texts,
      Function<DistinctRows, List<Answer>> decide) {
    boolean correlated = Expressions.isCorrelated(input);
    boolean pairs = SemanticFunction.MATCHES.isCalledBy(column.expression());
    RelNode everyRow = scope.forAllOuterRows(input);
    if (pairs) {
      JoinStage.checkSize(everyRow, exchange);
    }
    RelNode rows = exchange.store(everyRow);
    RelNode answers =
        exchange.answer(
            rows,
            texts,
            column.expression().getType(),
            distinct -> checked(distinct, decide.apply(distinct), pairs));

    int width = input.getRowType().getFieldCount();
    RelBuilder builder =
        Plans.builder(input.getCluster()).push(correlated ? input : rows).push(answers);
    builder.join(
        JoinRelType.LEFT,
        IntStream.range(0, texts.size())
            .mapToObj(
                i ->
                    builder.call(
                        SqlStdOperatorTable.IS_NOT_DISTINCT_FROM,
                        builder.field(2, 0, texts.get(i)),
                        builder.field(2, 1, i)))
            .toList());
    if (!correlated) {
      // A join shuffles rows, and filtering one table must keep their order.
      builder.sort(width);
    }
    return builder
        .project(
            Iterables.concat(
                builder.fields().subList(0, width), List.of(Util.last(builder.fields()))))
        .build();
  }

  private List<Answer> checked(DistinctRows texts, List<Answer> answers, boolean pairs) {
    for (int row :
        IntStream.range(0, texts.size())
            .filter(i -> answers.get(i) instanceof Answer.Failed)
            .toArray()) {
      List<String> shown =
          IntStream.range(0, texts.columns())
              .mapToObj(column -> texts.text(column, row))
              .filter(Objects::nonNull)
              .toList();
      if (pairs) {
        scope.checkAnswered(new Pairing(shown.get(0), shown.get(1), answers.get(row)));
      } else {
        scope.checkAnswered(String.join(", ", shown), answers.get(row));
      }
    }
    return answers;
  }
}
