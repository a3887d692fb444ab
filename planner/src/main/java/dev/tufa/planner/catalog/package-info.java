/** What Tufa knows of the tables besides their names: profiles, descriptions and likely joins. */
package dev.tufa.planner.catalog;
