/** Keeps a materialized view's answers from one run to the next. */
package dev.tufa.operators.pins;
