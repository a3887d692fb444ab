/** How each make of JDBC database lists, types, compares and stores values. */
package dev.tufa.duckdb.database.dialect;
