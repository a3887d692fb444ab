/** The tables of the schema {@code tufa}, and the history that they show. */
package dev.tufa.planner.system;
