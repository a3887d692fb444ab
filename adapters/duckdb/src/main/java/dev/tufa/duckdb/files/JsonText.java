package dev.tufa.duckdb.files;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import dev.tufa.core.Names;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.sql.Spelling;
import dev.tufa.planner.engine.Column;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A JSON file. The engine reads a clean one where it lies, and a clean copy of any other. */
final class JsonText {
  private static final ImmutableList<Notation> DATES =
      Notation.ALL.stream().filter(Notation::isTemporal).collect(ImmutableList.toImmutableList());

  private final FileJob job;
  private final Options options;

  JsonText(FileJob job, Options options) {
    this.job = job;
    this.options = options;
  }

  String sql() throws IOException {
    String reader = reader(job.bytes());
    List<Column> columns = options.get("encoding").isPresent() ? List.of() : describe(reader);
    if (columns.isEmpty()) {
      reader = reader(copy());
      columns = job.database().describe("SELECT * FROM " + reader);
    }
    List<String> values = new ArrayList<>();
    Map<Integer, String> texts = new LinkedHashMap<>();
    for (Column column : columns) {
      String name = Names.quoted(column.name());
      // Where numbers and texts are mixed, the texts would keep their quotes.
      String value = column.typeName().equals("JSON") ? "(" + name + " ->> '$')" : name;
      if (column.typeName().equals("VARCHAR")) {
        texts.put(values.size(), column.name());
      }
      values.add(value);
    }
    if (!texts.isEmpty()) {
      List<String> names = List.copyOf(texts.values());
      var grid =
          new Grid(
              IntStream.range(0, names.size())
                  .mapToObj(i -> Names.quoted(names.get(i)) + " AS c" + i)
                  .collect(joining(", ", "(SELECT ", " FROM " + reader + ")")),
              names.size());
      Iterator<String> typed =
          new Typing(job, options, false, Set.of())
              .values(Survey.of(job, grid, DATES), names, i -> Names.quoted(names.get(i)))
              .iterator();
      texts.keySet().forEach(position -> values.set(position, typed.next()));
    }
    List<Column> all = columns;
    return IntStream.range(0, all.size())
        .mapToObj(i -> values.get(i) + " AS " + Names.quoted(all.get(i).name()))
        .collect(joining(", ", "(SELECT ", " FROM " + reader + ")"));
  }

  /** Empty unless the engine can read all of the file. */
  private List<Column> describe(String reader) {
    try {
      return job.database().describe("SELECT * FROM " + reader);
    } catch (TufaException notClean) {
      return List.of();
    }
  }

  private Path copy() throws IOException {
    Path copy = job.newFile();
    try (BufferedReader text = TextFile.open(TextFile.unpacked(job), options);
        Writer out = Files.newBufferedWriter(copy)) {
      text.transferTo(out);
    }
    return copy;
  }

  /** With other formats of time, DuckDB would guess which number is the day. */
  private static String reader(Path file) {
    return "read_json("
        + Spelling.path(file)
        + ", hive_partitioning = false, sample_size = -1, dateformat = '%Y-%m-%d',"
        + " timestampformat = '%Y-%m-%d %H:%M:%S', map_inference_threshold = -1, maximum_depth = 50)";
  }
}
