/** Java records as rows, and rows as records. Not a public interface. */
package dev.tufa.records;
