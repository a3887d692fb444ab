package dev.tufa.spark.engine;

import dev.tufa.planner.engine.ForwardingTable;
import dev.tufa.planner.engine.Table;

/** A few rows that Tufa itself made, such as a command's result. */
record GivenTable(@Override Table table) implements ForwardingTable {}
