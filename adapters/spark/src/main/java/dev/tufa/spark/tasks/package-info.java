/** The operators' bulk steps as Spark's tasks: Tufa's side, on the driver and on the executors. */
package dev.tufa.spark.tasks;
