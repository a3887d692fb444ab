package dev.tufa.operators.join;

import dev.tufa.core.meter.Usage;
import dev.tufa.cost.JoinCosts;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import java.util.List;

/** Measures what a join's requests would take, for {@link JoinCosts} to choose by. */
public final class Pricing {
  private Pricing() {}

  /** For a space that is not empty, whose left side is the one that an audit would cover. */
  public static JoinCosts of(
      StatementContext context, Asker asker, Space space, Verdicts verdicts, double risk) {
    return of(context, asker, space, space.extent(), verdicts, risk);
  }

  /** For a join of some extent, of which the space is a piece. */
  static JoinCosts of(
      StatementContext context,
      Asker asker,
      Space space,
      Extent extent,
      Verdicts verdicts,
      double risk) {
    long pairs = extent.pairs();
    Usage all = new Sweep(context, asker, space, verdicts).price(space.left.rows(), pairs);
    double texts = meanTokens(space.left.texts()) + meanTokens(space.right.texts());
    return new JoinCosts(
        context.settings(),
        extent.rows(),
        extent.others(),
        pairs,
        (double) all.total() / pairs,
        JoinCosts.ofItem(verdicts.question(), context.llm().profile(), texts),
        risk);
  }

  public static double meanTokens(List<String> texts) {
    return texts.stream().mapToInt(Tokens::of).average().orElse(0);
  }
}
