/** The interfaces behind which models stand, and the splitting of texts too long for them. */
package dev.tufa.core.model;
