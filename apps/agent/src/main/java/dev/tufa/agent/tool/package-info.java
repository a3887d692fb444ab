/** The tools that a model works with, in Tufa's own loop or over MCP. */
package dev.tufa.agent.tool;
