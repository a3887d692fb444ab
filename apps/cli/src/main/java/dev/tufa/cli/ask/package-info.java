/** Shows the agent's work in a terminal, and asks for approval there. */
package dev.tufa.cli.ask;
