package dev.tufa.agent.conversation;

import dev.tufa.agent.Agent;
import dev.tufa.agent.ScriptedSpeaker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A shop and a script for each test, whose agents are closed after it. */
@Timeout(120)
abstract class ShopFixture {
  final ScriptedSpeaker speaker = new ScriptedSpeaker();
  private final List<Agent> agents = new ArrayList<>();
  @TempDir Path home;
  Shop shop;

  @BeforeEach
  void makeShop() {
    shop = new Shop(home);
  }

  @AfterEach
  void closeAgents() {
    agents.forEach(Agent::close);
  }

  Agent agent(Limits limits) {
    Agent agent = shop.agent(speaker, limits);
    agents.add(agent);
    return agent;
  }

  Agent agent() {
    return agent(Limits.DEFAULTS);
  }

  Conversation start() {
    return agent().start();
  }

  /** The last message of the model's request of this number. */
  String told(int request) {
    return speaker.heard().get(request).last();
  }
}
