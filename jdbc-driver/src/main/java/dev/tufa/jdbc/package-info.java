/** The JDBC driver, which wires the planner to an engine, the models and the store. */
package dev.tufa.jdbc;
