/**
 * LLMs behind an HTTP endpoint: what is sent, how replies are read, and what is done about faults.
 */
package dev.tufa.models.hosted;
