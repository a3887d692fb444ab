package dev.tufa.agent.event;

import dev.tufa.core.meter.Bill;
import dev.tufa.core.meter.Figures;
import java.util.List;

/**
 * What one question ran and spent. It comes from the tools' outcomes, never from the model's words.
 *
 * @param statements those that succeeded, in order
 * @param bill of the turns, the summaries and all statements, failed ones too
 * @param steps the model's turns
 */
public record Evidence(List<Statement> statements, Bill bill, int steps) {

  /** A statement, with the line that states its cost. */
  public record Statement(String sql, String cost, List<String> promises, List<String> warnings) {}

  /** The promises of all the statements, each once. */
  public List<String> promises() {
    return statements.stream().flatMap(each -> each.promises().stream()).distinct().toList();
  }

  /** The whole cost in words. */
  public String line() {
    return String.join(
        " | ",
        Figures.count(steps, "step"),
        Figures.count(bill.tokens(), "token"),
        Figures.dollars(bill.dollars()) + (bill.assumed() ? " at an assumed price" : ""));
  }
}
