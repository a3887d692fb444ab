package dev.tufa.duckdb;

import java.nio.file.Path;
import java.util.Optional;

/**
 * A file or folder among the sources, where tables may be found.
 *
 * @param schema that of its tables
 * @param name the one that the user gave it, if any
 */
public record Spot(String schema, Optional<String> name, Path path) {}
