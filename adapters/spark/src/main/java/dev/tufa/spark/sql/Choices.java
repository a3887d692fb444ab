package dev.tufa.spark.sql;

import java.util.List;
import org.apache.calcite.util.Util;

/** The functions that give one of their operands, or compare one with others. */
final class Choices {
  private Choices() {}

  static void addTo(Spellings table) {
    table.add(
        "coalesce|ifnull", "RESULT...", call -> "coalesce(" + Value.list(call.operands()) + ")");
    table.add("if", "TRUTH RESULT RESULT", "if(#1, #2, #3)");
    table.add(
        "nullif",
        "ANY ANY",
        call -> {
          List<Value> compared = Ordering.comparable(call.operands(), call.casts());
          return compared.get(0).equals(call.operand(0))
              ? Template.fill("nullif(#1, #2)", compared)
              : Template.fill(
                  "if(#1 = #2, NULL, #3)", compared.get(0), compared.get(1), call.operand(0));
        });
    table.add(
        "greatest|least",
        "PLAIN PLAIN...",
        call ->
            call.name() + "(" + Value.list(call.casts().to(call.type(), call.operands())) + ")");
    table.add(
        "in|not in",
        "ANY ANY...",
        call -> {
          List<Value> compared = Ordering.comparable(call.operands(), call.casts());
          return compared.get(0).sql()
              + " "
              + call.name()
              + " ("
              + Value.list(Util.skip(compared))
              + ")";
        });
    table.add("between", "ANY ANY ANY", Choices::between);
    table.add("not between", "ANY ANY ANY", call -> "NOT " + between(call));
  }

  private static String between(Call call) {
    return Template.fill(
        "(#1 >= #2 AND #1 <= #3)", Ordering.comparable(call.operands(), call.casts()));
  }
}
