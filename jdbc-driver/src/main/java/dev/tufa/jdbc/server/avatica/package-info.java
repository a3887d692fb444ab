/** Avatica's protocol, in protobuf and JSON, for the clients of other languages. */
package dev.tufa.jdbc.server.avatica;
