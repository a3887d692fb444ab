package dev.tufa.core.question;

import java.io.Serializable;

/** One of CLASSIFY's choices. The description is empty if the user gave none. */
public record Label(String name, String description) implements Serializable {}
