/** Other databases as schemas. */
package dev.tufa.duckdb.database;
