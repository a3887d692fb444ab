package dev.tufa.agent.conversation;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** The conversations about one set of sources. */
public final class Conversations implements AutoCloseable {
  private final SecureRandom random = new SecureRandom();
  private final Means means;
  private final Archive archive;
  private final Drivers drivers;

  public Conversations(Means means) {
    this.means = means;
    this.archive = new Archive(means.parts().events());
    this.drivers = new Drivers(() -> means.parts().store().claims());
  }

  public Conversation start() {
    return named(HexFormat.of().toHexDigits(random.nextLong()));
  }

  public Optional<Conversation> find(String id) {
    return drivers.control(id).isEmpty() && !archive.has(id)
        ? Optional.empty()
        : Optional.of(named(id));
  }

  public List<Heading> list() {
    return archive.headings();
  }

  private Conversation named(String id) {
    return new Conversation(id, means, archive, drivers);
  }

  @Override
  public void close() {
    drivers.close();
  }
}
