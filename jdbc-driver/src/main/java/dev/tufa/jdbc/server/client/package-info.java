/** The connections and statements that a server keeps for its clients, in any protocol. */
package dev.tufa.jdbc.server.client;
