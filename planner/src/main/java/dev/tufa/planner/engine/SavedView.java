package dev.tufa.planner.engine;

import java.util.function.Supplier;

/** A view that a source holds. Its definition is read only when it is wanted. */
public record SavedView(String schema, String name, Supplier<Definition> definition) {}
