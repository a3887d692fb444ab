package dev.tufa.operators.asking;

import com.google.common.primitives.ImmutableIntArray;
import dev.tufa.core.model.Llm;

/** A request, and the subject of each of its judgments in order. */
record Batch(Llm.Request request, ImmutableIntArray subjects) {}
