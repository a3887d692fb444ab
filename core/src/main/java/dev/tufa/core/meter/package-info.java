/** What a statement spends, how far it has come, and what it reports at the end. */
package dev.tufa.core.meter;
