package dev.tufa.planner.sample;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.tufa.core.question.Question;
import dev.tufa.operators.Condition;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.count.Samples;
import dev.tufa.planner.semantic.SemanticFunction;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;

/** The operands of the semantic call that {@link Draw} makes, which travel as JSON. */
public final class SampleTexts {
  private static final ObjectMapper JSON = new ObjectMapper();

  private SampleTexts() {}

  static String spell(Condition condition) {
    return json(condition).toString();
  }

  public static Condition condition(RexCall call) {
    return condition(tree(call));
  }

  /** The most rows that are drawn from one group. */
  public static int size(RexCall call) {
    return RexLiteral.intValue(SemanticFunction.details(call).get(1));
  }

  public static Question firstQuestion(RexCall call) {
    return new Question.Filter(tree(call).findValue("means").asText());
  }

  private static JsonNode tree(RexCall call) {
    return parse(requireNonNull(RexLiteral.stringValue(SemanticFunction.details(call).get(0))));
  }

  /** Each group is its number of rows, then a list of rows that each end with their weight. */
  public static Samples samples(RexCall call, DistinctRows input) {
    int width =
        tree(call).findValues("column").stream().mapToInt(JsonNode::asInt).max().orElseThrow() + 1;
    List<Map<String, Integer>> texts =
        Stream.<Map<String, Integer>>generate(LinkedHashMap::new).limit(width).toList();
    Map<List<Integer>, Integer> rows = new LinkedHashMap<>();
    List<Samples.Group> groups = new ArrayList<>();
    for (int i = 0; i < input.size(); i++) {
      JsonNode group = parse(requireNonNull(input.text(0, i)));
      Map<Integer, Long> taken = new HashMap<>();
      for (JsonNode row : group.get(1)) {
        List<Integer> codes =
            IntStream.range(0, width)
                .mapToObj(
                    column ->
                        row.get(column).isNull()
                            ? DistinctRows.NULL
                            : number(row.get(column).asText(), texts.get(column)))
                .toList();
        taken.merge(number(codes, rows), row.get(width).asLong(), Long::sum);
      }
      groups.add(new Samples.Group(group.get(0).asLong(), taken));
    }
    long[] weights = new long[rows.size()];
    groups.forEach(group -> group.taken().forEach((row, times) -> weights[row] += times));
    int[][] codes = new int[width][];
    Arrays.setAll(
        codes, column -> rows.keySet().stream().mapToInt(row -> row.get(column)).toArray());
    return new Samples(
        new DistinctRows(
            texts.stream().map(known -> List.copyOf(known.keySet())).toList(), codes, weights),
        groups);
  }

  private static <T> int number(T thing, Map<T, Integer> known) {
    return known.computeIfAbsent(thing, unused -> known.size());
  }

  private static JsonNode json(Condition condition) {
    ObjectNode node = JSON.createObjectNode();
    if (condition instanceof Condition.Means means) {
      node.put("means", means.question().instruction()).put("column", means.column());
    } else if (condition instanceof Condition.Given given) {
      node.putNull("given").put("column", given.column());
    } else if (condition instanceof Condition.Not not) {
      node.putArray("not").add(json(not.operand()));
    } else if (condition instanceof Condition.And and) {
      node.putArray("and").addAll(Lists.transform(and.operands(), SampleTexts::json));
    } else if (condition instanceof Condition.Or or) {
      node.putArray("or").addAll(Lists.transform(or.operands(), SampleTexts::json));
    }
    return node;
  }

  private static Condition condition(JsonNode node) {
    String kind = node.fieldNames().next();
    JsonNode value = node.get(kind);
    List<Condition> operands = Streams.stream(value).map(SampleTexts::condition).toList();
    return switch (kind) {
      case "means" ->
          new Condition.Means(new Question.Filter(value.asText()), node.get("column").asInt());
      case "given" -> new Condition.Given(node.get("column").asInt());
      case "not" -> new Condition.Not(operands.get(0));
      case "and" -> new Condition.And(operands);
      default -> new Condition.Or(operands);
    };
  }

  private static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
