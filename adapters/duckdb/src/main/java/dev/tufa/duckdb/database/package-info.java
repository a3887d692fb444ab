/** Databases as sources: finding them, and what all kinds of them share. */
package dev.tufa.duckdb.database;
