package dev.tufa.models.hosted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tufa.core.meter.Usage;
import java.util.ArrayList;
import java.util.List;

/** A turn as far as it has arrived. */
final class Draft {
  final StringBuilder text = new StringBuilder();
  final StringBuilder thinking = new StringBuilder();
  final List<Call> calls = new ArrayList<>();

  /** What the provider wants to see again with this turn, in a form that is its wire's own. */
  final ObjectNode state = JsonNodeFactory.instance.objectNode();

  /** The provider's word for why the turn ended; empty until it has. */
  String ending = "";

  Usage counted = Usage.NONE;

  /** A tool call. Its place is the number by which later pieces of it name it, or -1. */
  static final class Call {
    final int place;
    final StringBuilder arguments = new StringBuilder();
    String id = "";
    String name = "";

    private Call(int place) {
      this.place = place;
    }

    /** Arguments come as JSON, or as text that ought to be JSON. */
    void add(JsonNode piece) {
      arguments.append(piece.isContainerNode() ? piece.toString() : piece.asText(""));
    }
  }

  Call begin(int place, JsonNode id, JsonNode name) {
    var call = new Call(place);
    call.id = id.asText("");
    call.name = name.asText("");
    calls.add(call);
    return call;
  }

  /** Providers give running totals, and may give the two counts in different events. */
  void count(Usage usage) {
    counted =
        new Usage(
            Math.max(counted.input(), usage.input()), Math.max(counted.output(), usage.output()));
  }

  void end(String word) {
    ending = ending.isEmpty() ? word : ending;
  }

  /** As counted, or else estimated. A turn that broke off has a count that is out of date. */
  Usage billed(String request) {
    var written = new StringBuilder(text).append(thinking);
    calls.forEach(call -> written.append(call.name).append(call.arguments));
    return new Usage(
        counted.input() > 0 ? counted.input() : Prompt.tokens(request),
        counted.output() > 0 && !ending.isEmpty()
            ? counted.output()
            : Math.max(counted.output(), Prompt.tokens(written.toString())));
  }
}
