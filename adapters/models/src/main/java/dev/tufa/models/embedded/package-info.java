/**
 * The embedded LLM: flan-T5, its graphs, and the prompts by which it answers each kind of question.
 */
package dev.tufa.models.embedded;
