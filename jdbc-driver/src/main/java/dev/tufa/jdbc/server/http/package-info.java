/** Carries requests and slow answers over HTTP, whatever their protocol. */
package dev.tufa.jdbc.server.http;
