/** Writes plans as DuckDB's SQL. */
package dev.tufa.duckdb.sql;
