/** Requests from the page, and the guards that all of them pass. */
package dev.tufa.agent.web.http;
