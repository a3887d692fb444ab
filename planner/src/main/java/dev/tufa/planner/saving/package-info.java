/** Saves results: tables, views, materialized views and files. */
package dev.tufa.planner.saving;
