/** The public library: Tufa inside a Java application. */
package dev.tufa;
