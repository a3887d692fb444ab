/** Tier one of the cascade: a linear model over each text's embedding and its words. */
package dev.tufa.operators.learning;
