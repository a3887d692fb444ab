/** The HTTP server behind {@code tufa serve}: who may come in, and by which routes. */
package dev.tufa.jdbc.server;
