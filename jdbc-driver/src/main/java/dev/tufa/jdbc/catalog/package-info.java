/** The listings of tables, types and functions that tools browse, as plain rows. */
package dev.tufa.jdbc.catalog;
