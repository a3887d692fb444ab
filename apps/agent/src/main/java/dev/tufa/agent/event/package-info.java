/** What happens in a conversation, as it is logged and shown. */
package dev.tufa.agent.event;
