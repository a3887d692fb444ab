package dev.tufa;

/**
 * How far a statement's long work has come.
 *
 * @param task in words, such as "Embedding texts"
 * @param total may be an estimate that moves; 0 if it is not known
 * @param unit what is counted, such as "bytes", "texts" or "judgments"
 */
public record Progress(String task, long done, long total, String unit) {}
