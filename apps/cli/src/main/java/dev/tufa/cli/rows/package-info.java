/** Prints results as tables, CSV or JSON. */
package dev.tufa.cli.rows;
