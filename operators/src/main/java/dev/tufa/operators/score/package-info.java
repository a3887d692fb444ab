/** SCORE under a limit: finds the best rows without asking about most of the others. */
package dev.tufa.operators.score;
