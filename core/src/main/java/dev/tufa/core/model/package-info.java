/** The interfaces behind which models stand. */
package dev.tufa.core.model;
