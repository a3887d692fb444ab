package dev.tufa.duckdb.documents;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tufa.core.model.Passages;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.duckdb.DuckDBFunctions;
import org.jspecify.annotations.Nullable;

/** {@code CHUNKS(text [, characters])}: the list of a text's passages. */
public final class Chunks {
  private static final int SHORTEST = 10;

  /** A function in Java cannot give a list, so it gives JSON for a macro to cast. */
  private static final String MACRO =
      """
      CREATE MACRO chunks(text) AS __internal_chunks(text::VARCHAR, 1000)::JSON::VARCHAR[],
      (text, size) AS CASE WHEN size < %1$s
        THEN error('The passages of CHUNKS need room for at least %1$s characters. Give a larger size.')
        ELSE __internal_chunks(text::VARCHAR, size::BIGINT)::JSON::VARCHAR[] END"""
          .formatted(SHORTEST);

  private Chunks() {}

  /** Adds the function to a connection's database. */
  public static void define(Connection connection) throws SQLException {
    try (var function = DuckDBFunctions.scalarFunction();
        Statement statement = connection.createStatement()) {
      function
          .withName("__internal_chunks")
          .withParameters(String.class, Long.class)
          .withReturnType(String.class)
          .withNullInNullOut()
          .withFunction(Chunks::split)
          .register(connection);
      statement.execute(MACRO);
    }
  }

  private static @Nullable String split(@Nullable String text, @Nullable Long size) {
    if (text == null || size == null) {
      return null;
    }
    ArrayNode passages = JsonNodeFactory.instance.arrayNode();
    Passages.stripped(text, passage -> passage.length() <= Math.max(SHORTEST, size))
        .forEach(passages::add);
    return passages.toString();
  }
}
