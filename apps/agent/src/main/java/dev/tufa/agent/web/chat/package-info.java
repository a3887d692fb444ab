/** The routes by which the page holds conversations with the agent. */
package dev.tufa.agent.web.chat;
