/** What people see in a terminal: harmless text, progress, warnings and the closing line. */
package dev.tufa.cli.terminal;
