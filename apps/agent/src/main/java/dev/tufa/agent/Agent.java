package dev.tufa.agent;

import dev.tufa.agent.conversation.Conversation;
import dev.tufa.agent.conversation.Conversations;
import dev.tufa.agent.conversation.Heading;
import dev.tufa.agent.conversation.Limits;
import dev.tufa.agent.conversation.Means;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.Memories;
import dev.tufa.models.talk.Speaker;
import dev.tufa.wiring.Parts;
import dev.tufa.wiring.Supplied;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The data agent over some sources. Safe for use by many threads. */
public final class Agent implements AutoCloseable {
  private final Means means;
  private final Conversations conversations;

  /** Takes over the parts, which were made from these settings, and closes them. */
  public Agent(Parts parts, Settings settings, Speaker speaker, Clock clock, Limits limits) {
    this(new Means(parts, settings, () -> speaker, clock, limits));
  }

  private Agent(Means means) {
    this.means = means;
    this.conversations = new Conversations(means);
  }

  /** Opens even if the model cannot drive it, so that old conversations can be read. */
  public static Agent open(
      List<String> places, Settings settings, Map<String, String> environment) {
    var parts = new Parts(places, settings, environment, Supplied.NOTHING);
    return new Agent(
        new Means(
            parts,
            settings,
            parts::speaker,
            Clock.system(ZoneId.systemDefault()),
            Limits.DEFAULTS));
  }

  /**
   * The model's name. If it cannot drive an agent, this throws with the cure, as a question would.
   */
  public String model() {
    return means.speaker().get().profile().name();
  }

  /** A new conversation, which is stored, listed and found from its first question on. */
  public Conversation start() {
    return conversations.start();
  }

  public Optional<Conversation> find(String id) {
    return conversations.find(id);
  }

  /** Those about these sources, the most recently used first. */
  public List<Heading> conversations() {
    return conversations.list();
  }

  public Memories memories() {
    return means.parts().memories();
  }

  /** Stops any questions, and waits for them to end. A listener must not call it. */
  @Override
  public void close() {
    try {
      conversations.close();
    } finally {
      means.parts().close();
    }
  }
}
