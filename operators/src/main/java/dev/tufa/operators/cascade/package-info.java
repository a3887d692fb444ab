/** The loop that learns guesses, freezes them and audits them, for any kind of label. */
package dev.tufa.operators.cascade;
