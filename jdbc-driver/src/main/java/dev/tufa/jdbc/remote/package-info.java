/** The driver's side of a connection to {@code tufa serve}, and the messages that both exchange. */
package dev.tufa.jdbc.remote;
