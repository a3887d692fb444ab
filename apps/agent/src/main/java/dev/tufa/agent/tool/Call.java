package dev.tufa.agent.tool;

import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.meter.Progress;
import dev.tufa.planner.Session;
import java.util.function.Function;

/** A tool call that has been read, and has not run. */
public final class Call {
  private final boolean change;
  private final String sql;
  private final String shown;
  private final Session session;
  private final Function<Statements, Outcome> work;

  Call(
      Session session,
      boolean change,
      String sql,
      String shown,
      Function<Statements, Outcome> work) {
    this.session = session;
    this.change = change;
    this.sql = sql;
    this.shown = shown;
    this.work = work;
  }

  /** Whether it would change what outlasts the conversation. The parser decides, not the model. */
  public boolean isChange() {
    return change;
  }

  /** The SQL that the model wrote, or an empty text. */
  public String sql() {
    return sql;
  }

  /** What to show whoever approves it: all that it would do, uncut. */
  public String shown() {
    return shown;
  }

  /**
   * Runs it, spending no more than is left. A failure or a cancellation is an outcome too, with the
   * bill for what was spent until then.
   */
  public Outcome run(Budget left, Cancellation cancellation, Progress progress) {
    var statements = new Statements(session, left, cancellation, progress);
    try {
      cancellation.check();
      return work.apply(statements);
    } catch (TufaException e) {
      return Outcome.failed(sql, e, statements.last());
    } catch (RuntimeException e) {
      // What was spent must be counted even so.
      var fault =
          new TufaException(
              ErrorCode.INTERNAL, "Tufa met a fault of its own; please report it: " + e, e);
      return Outcome.failed(sql, fault, statements.last());
    }
  }
}
