/** Finds Spark, loads it apart from Tufa's libraries, and shares one session in a process. */
package dev.tufa.spark.start;
