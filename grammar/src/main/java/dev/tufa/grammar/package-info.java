/** What Tufa adds to the grammar of SQL. */
package dev.tufa.grammar;
