package dev.tufa.operators;

import dev.tufa.core.question.Answer;

/** Two texts that the LLM confirmed as a match ({@link Answer#YES}), or that it failed on. */
public record Pairing(String left, String right, Answer answer) {}
