package dev.tufa.models.hosted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Set;

/** Gemini's contents. A call goes back with its thought signature, or the request is refused. */
final class GeminiWire implements Wire {
  private static final String SIGNATURE = "thoughtSignature";

  /** What Google says to put on a call that Gemini did not make. */
  private static final String UNSIGNED = "skip_thought_signature_validator";

  private static final String MALFORMED = "MALFORMED_FUNCTION_CALL";

  @Override
  public String url(String unstreamed, Set<Option> options) {
    return options.contains(Option.STREAM)
        ? unstreamed.replaceFirst(":generateContent$", ":streamGenerateContent?alt=sse")
        : unstreamed;
  }

  /** The results of calls that were made together must come in one turn. */
  @Override
  public void amend(ObjectNode request, Set<Option> options) {
    ArrayNode turns = request.withArrayProperty("contents");
    for (int i = turns.size() - 1; i > 0; i--) {
      if (isResult(turns.get(i)) && isResult(turns.get(i - 1))) {
        turns
            .get(i - 1)
            .withArrayProperty("parts")
            .addAll(turns.remove(i).withArrayProperty("parts"));
      }
    }
  }

  private static boolean isResult(JsonNode turn) {
    return turn.at("/parts/0").hasNonNull("functionResponse");
  }

  @Override
  public void restore(ObjectNode turn, JsonNode state) {
    int call = 0;
    for (JsonNode part : turn.path("parts")) {
      if (part.hasNonNull("functionCall")) {
        String signature =
            state.path(SIGNATURE + call).asText(call == 0 && state.isMissingNode() ? UNSIGNED : "");
        if (!signature.isEmpty()) {
          ((ObjectNode) part).put(SIGNATURE, signature);
        }
        call++;
      }
    }
  }

  @Override
  public void read(JsonNode event, Draft draft) {
    for (JsonNode part : event.at("/candidates/0/content/parts")) {
      if (part.hasNonNull("functionCall")) {
        if (part.hasNonNull(SIGNATURE)) {
          draft.state.set(SIGNATURE + draft.calls.size(), part.get(SIGNATURE));
        }
        JsonNode call = part.path("functionCall");
        draft.begin(-1, call.path("id"), call.path("name")).add(call.path("args"));
      } else {
        (part.path("thought").asBoolean() ? draft.thinking : draft.text)
            .append(part.path("text").asText(""));
      }
    }
    String ending = Dialect.GEMINI.ending(event);
    if (ending.equals(MALFORMED)) {
      // Gemini keeps such a call to itself, and the model has to hear that it failed.
      if (draft.calls.isEmpty()) {
        draft.state.put(SIGNATURE + 0, UNSIGNED);
      }
      draft
          .begin(-1, TextNode.valueOf(""), TextNode.valueOf(""))
          .add(event.at("/candidates/0/finishMessage"));
    }
    draft.end(ending.equals(MALFORMED) ? "stop" : ending);
    draft.count(Dialect.GEMINI.usage(event));
  }
}
