/** The public JDBC driver. */
package dev.tufa.jdbc;
