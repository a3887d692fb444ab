/** Small programs that use Tufa, on made-up data. */
package dev.tufa.examples;
