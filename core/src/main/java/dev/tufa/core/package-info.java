/** The words that every module shares: errors, fingerprints and cancellation. */
package dev.tufa.core;
