package dev.tufa.duckdb.saving;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.Spot;
import dev.tufa.planner.engine.Definition;
import dev.tufa.planner.engine.SavedView;
import dev.tufa.planner.engine.Table;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A view as a text file: a line that says what it is, and then its query. */
public final class ViewFile {
  static final String ENDING = ".view.sql";

  private static final Pattern TEXT =
      Pattern.compile("(?s)\\uFEFF?-- Tufa view, format (\\d+)(?:, on schema (\\S+))?\\R(.*)");

  private ViewFile() {}

  public static boolean isNamedAsOne(Path file) {
    return file.toString().endsWith(ENDING);
  }

  public static Optional<SavedView> find(Spot spot) {
    String file = String.valueOf(spot.path().getFileName());
    return Optional.of(file)
        .filter(name -> name.endsWith(ENDING))
        .map(name -> name.substring(0, name.length() - ENDING.length()))
        .map(
            name ->
                new SavedView(
                    spot.schema(),
                    name,
                    spot.path().toString(),
                    () -> read(spot.path()).orElseThrow(() -> notOurs(spot.path()))));
  }

  static Optional<Definition> read(Path file) {
    try {
      Matcher parts = TEXT.matcher(Files.readString(file));
      if (!parts.matches()) {
        return Optional.empty();
      }
      Definition.checkFormat(parts.group(1), file);
      Optional<String> schema =
          Optional.ofNullable(parts.group(2)).map(name -> URLDecoder.decode(name, UTF_8));
      return Optional.of(new Definition(Table.Kind.VIEW, parts.group(3), schema));
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  static String text(Definition view) {
    String schema =
        view.schema().map(name -> ", on schema " + URLEncoder.encode(name, UTF_8)).orElse("");
    return "-- Tufa view, format " + Definition.FORMAT + schema + "\n" + view.sql() + "\n";
  }

  private static TufaException notOurs(Path file) {
    return new TufaException(
        ErrorCode.BAD_SOURCE,
        "Cannot read %s as a view. It must be in UTF-8, and start with the line: -- Tufa view, format %s"
            .formatted(file, Definition.FORMAT));
  }
}
