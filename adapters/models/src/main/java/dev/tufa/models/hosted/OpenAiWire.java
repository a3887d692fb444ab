package dev.tufa.models.hosted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import java.util.Optional;
import java.util.Set;

/** Chat completions, as OpenAI streams them and as compatible servers nearly do. */
final class OpenAiWire implements Wire {
  private static final String REASONING = "reasoning_content";
  private static final String DETAILS = "reasoning_details";
  private static final String EXTRA = "extra_content";

  @Override
  public void amend(ObjectNode request, Set<Option> options) {
    request.put("stream", options.contains(Option.STREAM));
    if (options.contains(Option.STREAM) && options.contains(Option.STREAM_USAGE)) {
      request.putObject("stream_options").put("include_usage", true);
    }
    if (!options.contains(Option.REASONING)) {
      request.put("reasoning_effort", "none");
    }
  }

  @Override
  public void restore(ObjectNode turn, JsonNode state) {
    if (state.has(REASONING)) {
      turn.set(REASONING, state.get(REASONING));
    }
    if (state.has(DETAILS)) {
      turn.set(DETAILS, state.get(DETAILS));
    }
    JsonNode calls = turn.path("tool_calls");
    for (int i = 0; i < calls.size(); i++) {
      if (state.has(EXTRA + i)) {
        ((ObjectNode) calls.get(i)).set(EXTRA, state.get(EXTRA + i));
      }
    }
  }

  @Override
  public void read(JsonNode event, Draft draft) {
    JsonNode choice = event.at("/choices/0");
    boolean whole = !choice.has("delta");
    JsonNode said = choice.path(whole ? "message" : "delta");
    draft.text.append(said.path("content").asText(""));
    said.path("content").forEach(part -> draft.text.append(part.path("text").asText("")));
    draft.text.append(said.path("refusal").asText(""));
    draft.thinking.append(said.path(REASONING).asText(said.path("reasoning").asText("")));
    if (said.hasNonNull(REASONING)) {
      draft.state.put(REASONING, draft.thinking.toString());
    }
    for (JsonNode detail : said.path(DETAILS)) {
      if (detail.has("data")) {
        draft.state.withArrayProperty(DETAILS).add(detail);
      }
    }
    said.path("tool_calls").forEach(piece -> readCall(piece, whole, draft));
    draft.end(choice.path("finish_reason").asText(whole && said.isObject() ? "stop" : ""));
    draft.count(Dialect.OPENAI.usage(event));
  }

  private static void readCall(JsonNode piece, boolean whole, Draft draft) {
    int place = Json.wholeNumber(piece.path("index")).orElse(-1);
    JsonNode name = piece.at("/function/name");
    Optional<Draft.Call> begun =
        Lists.reverse(draft.calls).stream()
            .filter(call -> place < 0 || call.place == place)
            .findFirst()
            .filter(call -> !whole && !beginsAnother(piece, call));
    Draft.Call call = begun.orElseGet(() -> draft.begin(place, piece.path("id"), name));
    call.id = call.id.isEmpty() ? piece.path("id").asText("") : call.id;
    call.name = call.name.isEmpty() ? name.asText("") : call.name;
    call.add(piece.at("/function/arguments"));
    if (piece.hasNonNull(EXTRA)) {
      draft.state.set(EXTRA + draft.calls.indexOf(call), piece.get(EXTRA));
    }
  }

  /** Some servers number no call, or all alike, and others repeat the name in every piece. */
  private static boolean beginsAnother(JsonNode piece, Draft.Call call) {
    if (piece.at("/function/name").asText("").isEmpty() || call.name.isEmpty()) {
      return false;
    }
    String id = piece.path("id").asText("");
    return (!id.isEmpty() && !call.id.isEmpty() && !id.equals(call.id))
        || (!piece.at("/function/arguments").asText("").isEmpty()
            && Json.read(call.arguments.toString()).isObject());
  }
}
