/** Inputs that are too large for one machine, and the tasks that an engine runs on their parts. */
package dev.tufa.operators.bulk;
