package dev.tufa.cli.rows;

import java.io.Writer;
import java.util.function.Consumer;

/**
 * Where and how rows are printed.
 *
 * @param columns the width of the terminal, or 0 if the output is none
 * @param raw whether CSV leaves alone the texts that a spreadsheet would run as formulas
 */
public record Printing(Writer output, int columns, boolean raw, Consumer<String> warnings) {}
