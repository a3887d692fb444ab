package dev.tufa.spark.sql;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The scalar functions and operators that have a faithful spelling. All others are refused. */
final class Spellings {
  static final Spellings ALL = all();

  private final Map<String, List<Overload>> byName = new HashMap<>();

  /** The last parameter of a variadic one may be repeated. */
  private record Overload(
      List<Parameter> parameters, boolean variadic, Function<Call, String> spelling) {
    Parameter at(int index) {
      return parameters.get(Math.min(index, parameters.size() - 1));
    }

    boolean takes(List<Value> operands) {
      return (operands.size() == parameters.size()
              || (variadic && operands.size() > parameters.size()))
          && IntStream.range(0, operands.size()).allMatch(i -> at(i).takes(operands.get(i).type()));
    }
  }

  private Spellings() {}

  private static Spellings all() {
    var table = new Spellings();
    Numbers.addTo(table);
    Texts.addTo(table);
    Matching.addTo(table);
    Intervals.addTo(table);
    Moments.addTo(table);
    DateParts.addTo(table);
    DateFormats.addTo(table);

    NestedValues.addTo(table);
    Json.addTo(table);
    Choices.addTo(table);
    return table;
  }

  /**
   * The first spelling that takes a call's operands is used.
   *
   * @param names with bars between them
   * @param signature the names of {@link Parameter}s, and "..." after the last if it may be
   *     repeated
   */
  void add(String names, String signature, Function<Call, String> spelling) {
    var overload =
        new Overload(
            Splitter.on(' ')
                .omitEmptyStrings()
                .splitToStream(signature.replace("...", ""))
                .map(Parameter::valueOf)
                .toList(),
            signature.endsWith("..."),
            spelling);
    for (String name : names.equals("||") ? List.of(names) : Splitter.on('|').splitToList(names)) {
      byName.computeIfAbsent(name, unused -> new ArrayList<>()).add(overload);
    }
  }

  void add(String names, String signature, String template) {
    add(names, signature, call -> call.fill(template));
  }

  boolean knows(String name) {
    return byName.containsKey(name);
  }

  Value write(Call call) {
    List<Value> operands = call.operands();
    Overload overload =
        byName.getOrDefault(call.name(), List.of()).stream()
            .filter(each -> each.takes(operands))
            .findFirst()
            .orElseThrow(call::refusal);
    List<Value> coerced =
        IntStream.range(0, operands.size())
            .mapToObj(i -> overload.at(i).coerce(operands.get(i), call))
            .toList();
    return new Value(
        Casts.plain(overload.spelling().apply(call.with(coerced)), call.type(), false),
        call.type());
  }
}
