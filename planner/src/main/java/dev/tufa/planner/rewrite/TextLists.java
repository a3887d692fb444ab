package dev.tufa.planner.rewrite;

import com.google.common.collect.ImmutableList;
import dev.tufa.cost.RewriteCosts;
import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.engine.Types;
import dev.tufa.planner.semantic.Shown;
import dev.tufa.planner.stage.Exchange;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.RelBuilder;

/** Builds predicates that name texts. */
record TextLists(Exchange exchange, RelBuilder builder) {
  /** A longer list is stored as a table, which the engine joins to. */
  private static final int MOST_LITERALS = RewriteCosts.FEW_VALUES;

  private static final int MOST_CHARACTERS = 50_000;

  /**
   * The column itself where the text is all of a VARCHAR column, since only that reaches the
   * source. The two differ only in that a blank text is NULL.
   */
  static RexNode raw(RexNode text) {
    RexNode bare = Shown.bare(text);
    return bare.getType().getSqlTypeName() == SqlTypeName.VARCHAR ? bare : text;
  }

  /** Whether a text is one of these, none of which is blank. */
  RexNode isAmong(RexNode text, List<String> texts) {
    if (texts.isEmpty()) {
      return builder.literal(false);
    } else if (texts.size() == 1) {
      return builder.equals(raw(text), builder.literal(texts.get(0)));
    } else if (texts.size() > MOST_LITERALS
        || texts.stream().mapToLong(String::length).sum() > MOST_CHARACTERS) {
      return RexSubQuery.in(exchange.table(texts), ImmutableList.of(raw(text)));
    }
    return call(
        EngineFunction.Form.IN,
        "IN",
        "BOOLEAN",
        Stream.concat(Stream.of(raw(text)), texts.stream().map(builder::literal)).toList());
  }

  /** The predicate, corrected for some texts. */
  RexNode except(RexNode predicate, RexNode text, List<String> added, List<String> removed) {
    RexNode wider = added.isEmpty() ? predicate : builder.or(predicate, isAmong(text, added));
    return removed.isEmpty() ? wider : builder.and(wider, builder.not(isAmong(text, removed)));
  }

  /** One text that tells apart all combinations of several values, NULL among them. */
  RexNode key(List<RexNode> values) {
    List<RexNode> texts = values.stream().map(value -> Exchange.asText(builder, value)).toList();
    return Exchange.asText(builder, call(EngineFunction.Form.CALL, "json_array", "JSON", texts));
  }

  /** A call to the engine. */
  RexNode call(EngineFunction.Form form, String word, String type, List<RexNode> operands) {
    return builder
        .getRexBuilder()
        .makeCall(
            ((Types) builder.getTypeFactory()).named(type),
            new EngineFunction(form, word),
            operands);
  }
}
