/** Says what an operator will cost, and how many rows it will keep, before it runs. */
package dev.tufa.operators.forecast;
