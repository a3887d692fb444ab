/** Gives one spelling to the texts that name one thing. */
package dev.tufa.operators.resolve;
