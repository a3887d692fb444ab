package dev.tufa;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** A folder of files and a store, which each statement opens anew. */
abstract class CatalogFixture {
  final List<String> shown = new CopyOnWriteArrayList<>();

  private final ScriptedLlm llm =
      new ScriptedLlm()
          .means("is late", text -> shown.add(text) && text.contains("late"))
          .summarize(
              "say in one short sentence what this table or column of a database holds",
              text -> {
                shown.add(text);
                return "A guess.";
              });

  @TempDir Path root;

  Path data() {
    return root.resolve("data");
  }

  Path store() {
    return root.resolve("store");
  }

  Path write(String file, String text) throws IOException {
    Files.createDirectories(data().resolve(file).getParent());
    return Files.writeString(data().resolve(file), text);
  }

  /** A header, and a line for each number from 1. */
  Path write(String file, String header, int rows, IntFunction<String> line) throws IOException {
    return write(
        file,
        IntStream.rangeClosed(1, rows).mapToObj(line).collect(joining("\n", header + "\n", "\n")));
  }

  Tufa.Builder builder() {
    return Tufa.builder().llm(llm).set("store", store().toString());
  }

  List<String> run(String... statements) throws SQLException {
    return run(builder().source(data()), statements);
  }

  /** The rows of all the statements, each as its values between bars. */
  static List<String> run(Tufa.Builder builder, String... statements) throws SQLException {
    try (Tufa tufa = builder.build();
        Connection connection = tufa.dataSource().getConnection();
        var statement = connection.createStatement()) {
      List<String> lines = new ArrayList<>();
      for (String sql : statements) {
        if (statement.execute(sql)) {
          for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
            List<String> cells = new ArrayList<>();
            while (cells.size() < rows.getMetaData().getColumnCount()) {
              cells.add(rows.getString(cells.size() + 1));
            }
            lines.add(String.join("|", cells));
          }
        }
      }
      return lines;
    }
  }
}
