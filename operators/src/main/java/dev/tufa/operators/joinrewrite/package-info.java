/**
 * Replaces a semantic join by a classical one on keys or classes, and audits the pairs it gives.
 */
package dev.tufa.operators.joinrewrite;
