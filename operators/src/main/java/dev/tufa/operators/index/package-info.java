/** Semantic indexes: a column's vectors and their neighbour graph, kept in the cache folder. */
package dev.tufa.operators.index;
