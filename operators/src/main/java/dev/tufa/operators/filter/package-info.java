/** The semantic filter: when it asks about every row, and how it runs and keeps a cascade. */
package dev.tufa.operators.filter;
