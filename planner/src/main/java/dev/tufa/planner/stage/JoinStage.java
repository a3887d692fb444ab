package dev.tufa.planner.stage;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.Operators;
import dev.tufa.operators.Pairing;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Joins;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.SemanticFunction;
import dev.tufa.planner.semantic.SemanticJoin;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * Finds the pairs of texts that match, and leaves the engine to join each side to those pairs.
 *
 * <p>Where the classical conditions are equalities, or there are none, the operator gets the two
 * sides in blocks, and no pair of rows is ever formed. Where other conditions leave few enough
 * pairs, it gets those. Otherwise it gets the blocks, and those conditions come after it.
 */
public record JoinStage(
    Exchange exchange, Scope scope, Supplier<Operators> operators, double share) {
  private static final long MAX_PAIRS = 20_000_000;
  private static final long FEW_PAIRS = 1_000_000;

  RelNode run(SemanticJoin join, RelNode resolved) {
    // The input is read twice, for its texts and for the result.
    RelNode input =
        SemanticJoin.isPlainJoin(resolved)
            ? Expressions.mapInputs(resolved, exchange::fixed)
            : exchange.fixed(resolved);
    JoinInput texts = texts(join, input, scope, exchange);
    List<Pairing> pairs = operators.get().join(question(join), texts, share);
    pairs.forEach(scope::checkAnswered);

    int width = input.getRowType().getFieldCount();
    List<RexNode> sides = SemanticFunction.texts(join.match());
    RelBuilder builder =
        Plans.builder(input.getCluster())
            .push(input)
            .push(
                exchange.store(
                    pairs.stream()
                        .filter(pair -> pair.answer().equals(Answer.YES))
                        .map(pair -> Map.entry(pair.left(), pair.right()))
                        .toList(),
                    "left",
                    "right"))
            .join(JoinRelType.INNER);
    builder.filter(
        join.classical(),
        builder.equals(sides.get(0), builder.field(width)),
        builder.equals(sides.get(1), builder.field(width + 1)));
    return builder.project(builder.fields().subList(0, width)).build();
  }

  /** Counting stops at the limit, so a join of billions is refused as fast as any. */
  static void checkSize(RelNode pairs, Exchange exchange) {
    if (exchange.exceeds(pairs, MAX_PAIRS)) {
      throw new TufaException(
          ErrorCode.LIMIT_EXCEEDED,
          "Here MATCHES compares rows pair by pair, at most %s, and there are more. Make it a condition of its own in the ON of a join between its two tables, joined to any others by AND."
              .formatted(Figures.count(MAX_PAIRS, "pair")));
    }
  }

  static Question.Match question(SemanticJoin join) {
    return new Question.Match(SemanticFunction.instruction(join.match()));
  }

  static JoinInput texts(SemanticJoin join, RelNode input, Scope scope, Exchange exchange) {
    JoinInput.Kept kept = Joins.kept(join.match());
    RelBuilder builder = Plans.builder(input.getCluster());
    builder.push(
        scope.forAllOuterRows(
            builder
                .push(input)
                .filter(join.classical())
                .project(SemanticFunction.texts(join.match()))
                .build()));
    RelNode allowed =
        builder
            .filter(builder.isNotNull(builder.field(0)), builder.isNotNull(builder.field(1)))
            .build();

    Optional<Sides> sides = Sides.of(join, input, scope);
    if (sides.isPresent()
        && (!sides.get().hasOtherConditions() || exchange.exceeds(allowed, FEW_PAIRS))) {
      List<RelNode> blocks = sides.get().inBlocks(exchange);
      Censuses censuses = exchange.censuses();
      return new CountedSides(censuses.fresh(blocks.get(0)), censuses.fresh(blocks.get(1)), kept)
          .input();
    }
    checkSize(allowed, exchange);
    // On every engine, since blocks would pay for the pairs that the conditions rule out.
    return new JoinInput.Listed(exchange.censuses().fresh(allowed).pairs(), kept);
  }

  /** Each side's texts with their blocks, if the join has two sides that the engine can read. */
  public static List<RelNode> blocks(SemanticJoin join, Exchange exchange) {
    return Sides.of(join, join.getInput(), Scope.TOP)
        .map(sides -> sides.inBlocks(exchange))
        .orElse(List.of());
  }
}
