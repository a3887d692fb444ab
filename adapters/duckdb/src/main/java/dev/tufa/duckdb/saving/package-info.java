/** Writes into the source folders: saved tables, views and exported files. */
package dev.tufa.duckdb.saving;
