package dev.tufa.planner.engine;

import java.util.function.Supplier;

/**
 * A view that a source holds. Its definition is read only when it is wanted.
 *
 * @param place as in a {@link TableIdentity}
 */
public record SavedView(
    String schema, String name, String place, Supplier<Definition> definition) {}
