package dev.tufa.jdbc.server.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tufa.jdbc.remote.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a client asks to have run.
 *
 * @param parameters as {@code Values} writes them, in which form they can be compared
 * @param maxRows 0 for no limit
 */
public record Order(String sql, JsonNode parameters, long maxRows) {
  public static Order of(String sql, List<@Nullable Object> parameters, long maxRows) {
    return new Order(sql, Values.write(parameters), Math.max(0, maxRows));
  }
}
