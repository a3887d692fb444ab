package dev.tufa.operators.joinrewrite;

import dev.tufa.operators.JoinInput;
import java.util.List;
import java.util.Map;

/**
 * A rewritten join's result, in about as many entries as it has texts. Two texts match if they have
 * a key in common and are not denied. No two have more than one in common. A large side also has
 * the keys that went to {@link JoinInput.Tables#withLabels}.
 *
 * @param before each text before MATCHES with each of its keys
 * @param denied a text before MATCHES and one after it
 */
public record Links(
    List<Map.Entry<String, String>> before,
    List<Map.Entry<String, String>> after,
    List<Map.Entry<String, String>> denied) {}
