package dev.tufa.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file of queries with several operators, and of the data and labels that they need.
 *
 * @param rows of the table t
 * @param columns t's columns, each with the CSV file whose texts fill it
 * @param tables any others
 */
record Workload(
    int rows,
    Map<String, Path> columns,
    @Nullable Map<String, Source> tables,
    List<Labelling> questions,
    List<Query> queries) {

  /** The distinct values of one column of a CSV file. */
  record Source(Path file, String text) {}

  /**
   * @param steps semantic conditions, in the order as written
   * @param from classical SQL that names t
   * @param sql the same query in another spelling, which returns t's ids
   */
  record Query(
      String name,
      List<String> steps,
      @Nullable String from,
      @Nullable String sql,
      @Nullable Map<String, String> set) {
    String select(List<String> conditions) {
      return "SELECT t.id FROM "
          + requireNonNullElse(from, "t")
          + " WHERE "
          + String.join(" AND ", conditions);
    }

    String whole() {
      return requireNonNullElse(sql, select(steps));
    }

    Map<String, String> settings() {
      return requireNonNullElse(set, Map.of());
    }
  }

  static Workload read(Path file) {
    try {
      Workload workload = new JsonMapper().readValue(file.toFile(), Workload.class);
      boolean whole =
          workload != null
              && workload.rows > 0
              && Stream.of(workload.columns, workload.questions, workload.queries)
                  .allMatch(Objects::nonNull)
              && workload.queries.stream()
                  .allMatch(query -> query.name != null && query.steps != null);
      if (!whole) {
        throw new IOException(
            "it needs rows, columns, questions and queries with a name and steps.");
      }
      return workload;
    } catch (IOException e) {
      throw new TufaException(
          ErrorCode.BAD_SOURCE,
          "The file "
              + file
              + " is not a workload in JSON: "
              + String.valueOf(e.getMessage()).lines().findFirst().orElse(""),
          e);
    }
  }

  /**
   * Each row of t, as a line of JSON. A file's texts are shuffled, and repeat if they are too few.
   */
  List<String> lines() {
    List<ObjectNode> lines =
        IntStream.range(0, rows)
            .mapToObj(id -> JsonNodeFactory.instance.objectNode().put("id", id))
            .toList();
    columns.forEach(
        (name, file) -> {
          List<String> texts = new ArrayList<>(Csv.read(file).withText("text").column("text"));
          Collections.shuffle(texts, new Random(name.hashCode()));
          for (int id = 0; id < rows; id++) {
            lines.get(id).put(name, texts.get(id % texts.size()));
          }
        });
    return lines.stream().map(ObjectNode::toString).toList();
  }

  /** The texts of the other tables. */
  Map<String, List<String>> others() {
    return Maps.transformValues(
        requireNonNullElse(tables, Map.of()),
        source ->
            Csv.read(source.file).withText(source.text).column(source.text).stream()
                .distinct()
                .toList());
  }

  /** A score is high where a filter would say yes. Rewrites and other tasks get no answer. */
  StandIn.Knowledge knowledge() {
    Map<String, Oracle.Answers> known = new HashMap<>();
    questions.forEach(question -> known.put(question.instruction(), question.answers()));
    return (task, instruction) -> {
      if (!Set.of("filter", "classify", "extract", "score", "match").contains(task)) {
        return Optional.empty();
      }
      Oracle.Answers answers =
          requireNonNull(known.get(instruction), "no question says '" + instruction + "'");
      return Optional.of(
          task.equals("score")
              ? (text, candidates) ->
                  Boolean.TRUE.equals(answers.about(text, candidates)) ? 0.9 : 0.1
              : answers);
    };
  }
}
