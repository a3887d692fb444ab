package dev.tufa.models.hosted;

import com.google.common.collect.ImmutableSet;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.tufa.core.meter.Usage;
import dev.tufa.models.talk.Speech;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Makes a speech of a draft.
 *
 * @param hiding takes secrets out of a text
 */
record Speeches(Endpoint endpoint, List<ChatMessage> history, UnaryOperator<String> hiding) {
  private static final ImmutableSet<String> CALLING_ENDINGS =
      ImmutableSet.of("tool_calls", "tool_call", "tool_use", "function_call");

  Speech of(Draft draft, Usage usage) {
    String ending = draft.ending.toLowerCase(Locale.ROOT);
    boolean finished =
        !ending.isEmpty()
            && (Chat.NORMAL_ENDINGS.contains(ending) || CALLING_ENDINGS.contains(ending));
    String text = hiding.apply(draft.text.toString());
    if (!finished && !ending.isEmpty() && !Chat.CUT_OFF_ENDINGS.contains(ending)) {
      text +=
          "%s(The model or its provider refused to answer: %s.)"
              .formatted(text.isEmpty() ? "" : "\n", endpoint.quote(ending));
    }
    // The state is a text, so that it is the same after any store of JSON.
    var message =
        AiMessage.builder()
            .text(text)
            .toolExecutionRequests(finished ? calls(draft) : List.of())
            .attributes(
                Map.of(TurnRequest.stateKey(endpoint), hiding.apply(draft.state.toString())))
            .build();
    return new Speech(message, usage, !finished);
  }

  private List<ToolExecutionRequest> calls(Draft draft) {
    Set<String> taken = new HashSet<>(Set.of(""));
    for (ChatMessage message : history) {
      if (message instanceof AiMessage turn) {
        turn.toolExecutionRequests().forEach(call -> taken.add(call.id()));
      }
    }
    List<ToolExecutionRequest> calls = new ArrayList<>();
    for (Draft.Call call : draft.calls) {
      String id = hiding.apply(call.id);
      for (int number = taken.size(); !taken.add(id); number++) {
        // Mistral's templates take only nine letters and digits.
        id = String.format(Locale.ROOT, "call%05d", number);
      }
      String arguments = hiding.apply(call.arguments.toString());
      calls.add(
          ToolExecutionRequest.builder()
              .id(id)
              .name(call.name.isBlank() ? "malformed_call" : hiding.apply(call.name))
              .arguments(arguments.isBlank() ? "{}" : arguments)
              .build());
    }
    return calls;
  }
}
