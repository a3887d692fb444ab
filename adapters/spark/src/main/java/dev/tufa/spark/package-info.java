/** Semantic SQL inside a Spark application. */
package dev.tufa.spark;
