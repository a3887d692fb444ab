/** What asking a model costs, in tokens and in dollars. */
package dev.tufa.cost;
