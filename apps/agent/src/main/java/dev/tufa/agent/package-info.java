/** The data agent, which answers questions in plain words with SQL. Not a public interface. */
package dev.tufa.agent;
