package dev.tufa.planner.memory;

import dev.tufa.core.store.Records;
import dev.tufa.planner.results.Results;
import java.util.Optional;

/**
 * What one session can look back on.
 *
 * @param conversation the one that the session serves, if any
 */
public record Recollection(Records records, Optional<String> conversation, Results results) {}
