/** Offers the tools to other agents, by the Model Context Protocol. */
package dev.tufa.agent.mcp;
