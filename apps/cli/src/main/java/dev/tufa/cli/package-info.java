/** The {@code tufa} command and its subcommands, on top of the JDBC driver. */
package dev.tufa.cli;
