/** The reason-and-act loop, whose state is a fold of a conversation's events. */
package dev.tufa.agent.conversation;
