package dev.tufa;

import java.util.List;

/** All the rows of a statement, and what it cost. */
public record Result<T>(List<T> rows, Cost cost) {}
