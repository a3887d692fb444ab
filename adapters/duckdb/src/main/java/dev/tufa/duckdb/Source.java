package dev.tufa.duckdb;

import org.jspecify.annotations.Nullable;

/** A file or a folder. With a name, a file is a table of that name and a folder is a schema. */
public record Source(@Nullable String name, String place) {}
