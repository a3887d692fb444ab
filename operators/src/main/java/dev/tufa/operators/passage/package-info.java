/** Reading the whole of a text that is too long for a model. */
package dev.tufa.operators.passage;
