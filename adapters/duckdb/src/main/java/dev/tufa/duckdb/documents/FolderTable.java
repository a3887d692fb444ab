package dev.tufa.duckdb.documents;

import dev.tufa.planner.engine.ForeignTable;

/** A table of a folder's files. Its last two columns are their content, and why any is missing. */
public sealed interface FolderTable extends ForeignTable
    permits DocumentTable, PageTable, ImageTable {}
