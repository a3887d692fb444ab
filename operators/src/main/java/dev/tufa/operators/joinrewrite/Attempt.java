package dev.tufa.operators.joinrewrite;

import dev.tufa.operators.Pairing;
import java.util.List;
import java.util.Optional;

/**
 * What came of trying to rewrite a join.
 *
 * @param description for EXPLAIN
 * @param audited whether it used up its part of the join's share
 * @param links the result, unless the rewrite was dropped
 * @param failures the pairs that the LLM failed on
 */
public record Attempt(
    String description, boolean audited, Optional<Links> links, List<Pairing> failures) {}
