/**
 * Spark as the planner's engine, with DuckDB beside it for the catalog, the types and the files.
 */
package dev.tufa.spark.engine;
