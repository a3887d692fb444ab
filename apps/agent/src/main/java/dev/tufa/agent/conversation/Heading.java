package dev.tufa.agent.conversation;

import java.time.Instant;

/** A conversation in a list. Its title is its first question. */
public record Heading(String id, String title, Instant updated) {}
