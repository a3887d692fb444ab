/** The rules that make a semantic plan ask about fewer texts. */
package dev.tufa.planner.rule;
