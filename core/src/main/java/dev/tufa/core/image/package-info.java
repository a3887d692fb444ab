/** Images, which pass through SQL and the operators as tickets inside texts. */
package dev.tufa.core.image;
