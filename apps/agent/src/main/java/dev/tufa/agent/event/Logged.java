package dev.tufa.agent.event;

import java.time.Instant;

/** An event with its place in its conversation, which counts from 1. */
public record Logged(long sequence, Instant time, Event event) {}
