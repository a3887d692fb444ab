package dev.tufa.core.question;

/** One of CLASSIFY's choices. The description is empty if the user gave none. */
public record Label(String name, String description) {}
