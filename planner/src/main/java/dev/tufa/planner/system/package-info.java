/**
 * The tables of the schema {@code tufa}, the history that they show, and the statements on the
 * catalog.
 */
package dev.tufa.planner.system;
