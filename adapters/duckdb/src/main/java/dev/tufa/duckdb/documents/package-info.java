/** Folders of documents and of images, as tables. */
package dev.tufa.duckdb.documents;
