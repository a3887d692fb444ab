/** Connections, statements and results, on Avatica. Not a public interface. */
package dev.tufa.jdbc.connection;
