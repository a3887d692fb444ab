/**
 * CLASSIFY through the cascade: a guess among many labels for each text, and its promised accuracy.
 */
package dev.tufa.operators.classify;
