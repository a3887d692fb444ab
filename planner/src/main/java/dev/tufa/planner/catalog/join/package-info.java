/** Finds the columns on which tables join, and how to clean their keys, without any model. */
package dev.tufa.planner.catalog.join;
