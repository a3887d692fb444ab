/** Writes plans as Spark SQL that gives DuckDB's values, and refuses what it cannot so write. */
package dev.tufa.spark.sql;
