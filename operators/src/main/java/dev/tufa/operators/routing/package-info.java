/** The cascade's rows, guesses and draws where the engine's workers hold the input. */
package dev.tufa.operators.routing;
