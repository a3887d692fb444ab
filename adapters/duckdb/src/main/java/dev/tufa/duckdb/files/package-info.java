/** Reads files as people save them: their encodings, layouts, spellings and sheets. */
package dev.tufa.duckdb.files;
