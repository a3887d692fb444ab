package dev.tufa.spark.sql;

import static java.util.stream.Collectors.joining;

import dev.tufa.core.TufaException;
import java.util.List;

/**
 * A call whose operands are written.
 *
 * @param type that of its result
 * @param lenient whether it gives NULL for operands that it cannot read
 */
record Call(String name, List<Value> operands, Type type, Casts casts, boolean lenient) {
  Value operand(int index) {
    return operands.get(index);
  }

  String fill(String template) {
    return Template.fill(template, operands);
  }

  /** The text of an operand that must be a constant. */
  String constant(int index) {
    return operand(index)
        .text()
        .orElseThrow(
            () ->
                SparkSql.refusal(
                    "%s with an argument %d that is no constant".formatted(name, index + 1)));
  }

  /** The same for one that may be left out. */
  String constant(int index, String otherwise) {
    return index < operands.size() ? constant(index) : otherwise;
  }

  Call with(List<Value> others) {
    return new Call(name, others, type, casts, lenient);
  }

  TufaException refusal() {
    return refusal(name, operands);
  }

  static TufaException refusal(String name, List<Value> operands) {
    return SparkSql.refusal(
        operands.stream()
            .map(operand -> operand.type().name())
            .collect(joining(", ", name + "(", ")")));
  }
}
