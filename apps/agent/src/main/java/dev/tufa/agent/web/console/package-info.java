/** The routes of the SQL console, which needs no model that can call tools. */
package dev.tufa.agent.web.console;
