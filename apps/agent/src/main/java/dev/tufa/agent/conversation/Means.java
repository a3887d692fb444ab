package dev.tufa.agent.conversation;

import dev.tufa.core.settings.Settings;
import dev.tufa.models.talk.Speaker;
import dev.tufa.wiring.Parts;
import java.time.Clock;
import java.util.function.Supplier;

/** What all of an agent's conversations work with. The speaker is asked for only by a question. */
public record Means(
    Parts parts, Settings settings, Supplier<Speaker> speaker, Clock clock, Limits limits) {}
