package dev.tufa.agent.eval;

import java.util.List;
import java.util.Optional;

/**
 * A question with its right answer.
 *
 * @param number its place in the file, from 1
 * @param definitions what the agent is to remember before it is asked
 * @param sql how the answer was found, which the agent never sees
 */
public record Question(
    int number, String text, List<String> definitions, Expected expected, Optional<String> sql) {}
