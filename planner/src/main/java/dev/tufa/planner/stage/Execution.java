package dev.tufa.planner.stage;

import com.google.common.base.Suppliers;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.Operators;
import dev.tufa.planner.engine.Engine;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * What the stages of one statement work with.
 *
 * @param operators made when first needed, since that opens the store
 */
public record Execution(
    Settings settings,
    Engine engine,
    Exchange exchange,
    Supplier<Operators> operators,
    Shares shares,
    Journal journal) {
  /** For work inside one step, with settings and a share of its own. */
  public Execution inner(Settings itsSettings, double share, UnaryOperator<Operators> view) {
    return new Execution(
        itsSettings,
        engine,
        exchange,
        Suppliers.memoize(() -> view.apply(operators.get().with(itsSettings))),
        new Shares(share),
        journal.apart());
  }
}
