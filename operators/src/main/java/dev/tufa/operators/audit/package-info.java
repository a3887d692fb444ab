/** Proves from random draws that frozen guesses agree with the LLM as well as was promised. */
package dev.tufa.operators.audit;
