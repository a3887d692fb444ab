/** MongoDB's collections as tables. */
package dev.tufa.duckdb.database.mongo;
