/** DuckDB as Tufa's embedded engine. */
package dev.tufa.duckdb;
