/** What the shell adds to sqlline: history, completion and short listings. */
package dev.tufa.cli.shell;
