package dev.tufa.duckdb.database.dialect;

import dev.tufa.planner.engine.Table;

/** A table as its database lists it. The schema and the remarks may be empty. */
public record Listed(String schema, String name, Table.Kind kind, String remarks) {}
