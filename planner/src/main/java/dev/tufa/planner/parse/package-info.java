/** From text to a syntax tree, by Calcite's parser with Tufa's additions. */
package dev.tufa.planner.parse;
