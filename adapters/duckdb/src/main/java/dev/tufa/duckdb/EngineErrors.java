package dev.tufa.duckdb;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.disk.FullDisk;
import dev.tufa.duckdb.files.Scratch;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Words DuckDB's errors for someone who never saw the SQL that Tufa sent it. */
final class EngineErrors {
  private static final Pattern KIND =
      Pattern.compile(
          "(?s)(?:.*?pending query result\\s+Error: )?(?:java.sql.SQLException: )?([A-Za-z ]+?) Error: (.*)");
  private static final int MOST_SIGNATURES = 4;

  private EngineErrors() {}

  static TufaException of(Exception error) {
    String text = String.valueOf(error.getMessage());
    if (text.contains("duckdb_temp_") && FullDisk.caused(error)) {
      return Scratch.failure(error);
    }
    if (text.contains("Max expression depth limit")) {
      return new TufaException(
          ErrorCode.LIMIT_EXCEEDED,
          "The statement nests too deeply. Split it into simpler ones.",
          error);
    }
    Matcher parts = KIND.matcher(text);
    if (!parts.matches()) {
      return new TufaException(ErrorCode.DATA, text, error);
    }
    String message = tidy(parts.group(2));
    if (message.contains("from an unnamed struct")) {
      return new TufaException(
          ErrorCode.INVALID_QUERY,
          "A ROW in a result needs names for its fields, as in CAST(ROW(1, 2) AS ROW(a INTEGER, b INTEGER)).",
          error);
    }
    return switch (parts.group(1)) {
      case "Binder", "Catalog", "Parser" ->
          new TufaException(ErrorCode.INVALID_QUERY, message, error);
      case "Not implemented" -> new TufaException(ErrorCode.UNSUPPORTED, message, error);
      case "IO", "Permission" -> new TufaException(ErrorCode.BAD_SOURCE, message, error);
      case "Conversion" ->
          new TufaException(
              ErrorCode.DATA,
              message
                  + "  Choose a type that can hold it, or use TRY_CAST, which gives NULL for such values.",
              error);
      case "Out of Memory" ->
          new TufaException(
              ErrorCode.LIMIT_EXCEEDED,
              "The query ran out of memory or of temporary disk space. Select fewer rows or columns. "
                  + message.lines().findFirst().orElse(""),
              error);
      default -> new TufaException(ErrorCode.DATA, message, error);
    };
  }

  private static String tidy(String message) {
    String[] halves =
        message
            .replaceFirst("(?s)\\s*LINE \\d+:.*", "")
            .replaceFirst(
                "(?s)\\s*Possible (fixes|Solution).*",
                ". Correct that line, and put any text that holds a delimiter in double quotes.")
            .replaceFirst("(?s)\\s*Use \"SET .*", "")
            .replaceFirst(
                "(?s)Scalar Function with name (\\w+) does not exist.*",
                "$1 is a window function. Add OVER (ORDER BY ...)")
            .replaceFirst("(?s)Malformed JSON in file \".*?\",", "Correct the malformed JSON")
            .replace("~~*(", "ILIKE(")
            .replace("~~(", "LIKE(")
            .replaceAll(" when casting from source column \\w+", "")
            .replaceAll("([A-Z]+)_LITERAL", "$1")
            .split("\\s*Candidate functions:\\s*", 2);
    String first = halves[0].strip();
    first = first.matches("(?s).*[.?!]") ? first : first + ".";
    if (halves.length == 1) {
      return first;
    }
    List<String> signatures =
        halves[1].lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    return signatures.size() > MOST_SIGNATURES
        ? first
        : first + " It takes " + String.join(", or ", signatures).replaceAll(" -> [^,]*", "") + ".";
  }
}
