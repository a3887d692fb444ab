package dev.tufa.models.talk;

import dev.langchain4j.data.message.AiMessage;
import dev.tufa.core.meter.Usage;

/**
 * One turn of a model.
 *
 * @param message to go back in the history whole, as {@link
 *     dev.langchain4j.data.message.ChatMessageSerializer} keeps it: its attributes hold what the
 *     provider wants to see again. Every call has an id of its own; its arguments may be malformed.
 * @param usage as the server counted it, or else estimated
 * @param cutOff whether the model was stopped before it had finished; then it calls no tool
 */
public record Speech(AiMessage message, Usage usage, boolean cutOff) {}
