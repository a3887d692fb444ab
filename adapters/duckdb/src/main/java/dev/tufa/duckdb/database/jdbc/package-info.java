/** Reads the tables of a JDBC database, and saves tables in it. */
package dev.tufa.duckdb.database.jdbc;
