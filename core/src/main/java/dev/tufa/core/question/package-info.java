/** What can be asked about a text, and what can come back. */
package dev.tufa.core.question;
