/** A real Spark cluster on this machine, for the tests and the benchmarks. */
package dev.tufa.spark.standalone;
