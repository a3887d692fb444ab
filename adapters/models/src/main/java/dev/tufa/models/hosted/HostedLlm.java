package dev.tufa.models.hosted;

import com.google.common.base.Suppliers;
import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Lanes;
import dev.tufa.core.model.Llm;
import dev.tufa.core.model.Llm.Reply;
import dev.tufa.core.model.Llm.Request;
import dev.tufa.core.settings.ModelName;
import dev.tufa.core.settings.Settings;
import dev.tufa.models.talk.Speaker;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** A model of OpenAI or a compatible server, of Anthropic, of Gemini or of Ollama. */
public final class HostedLlm implements Llm {
  // Models lose accuracy on longer lists.
  private static final int MAX_ITEMS = 25;
  private static final int MAX_CANDIDATES = 50;
  private static final int MAX_TOKENS = 4_000;
  private static final int OVERHEAD_TOKENS = 210;
  private static final int MAX_CONCURRENCY = 256;

  private final Lanes lanes = new Lanes();
  private final AtomicBoolean cold = new AtomicBoolean(true);
  private final Endpoint endpoint;
  private final Supplier<Chat> chat;
  private final Supplier<Speaker> speaker;

  public HostedLlm(ModelName name, Settings settings, Map<String, String> environment) {
    this(new Endpoint(name, settings, environment), Patience.STANDARD);
  }

  HostedLlm(Endpoint endpoint, Patience patience) {
    this.endpoint = endpoint;
    Supplier<Transport> transport = Suppliers.memoize(() -> new Transport(endpoint, patience));
    this.chat = Suppliers.memoize(() -> new Chat(endpoint, transport.get()));
    this.speaker =
        Suppliers.memoize(() -> new HostedSpeaker(profile(), endpoint, transport.get(), patience));
  }

  /** The same model, to drive an agent. */
  public Speaker speaker() {
    return speaker.get();
  }

  @Override
  public Lanes lanes() {
    return lanes;
  }

  @Override
  public Profile profile() {
    boolean ollama = endpoint.name().provider() == ModelName.Provider.OLLAMA;
    return profile(endpoint.id(), endpoint.name().toString(), ollama, ollama);
  }

  /** Ollama runs on the user's machine, and serves one request at a time. */
  static Profile profile(String id, String name, boolean free, boolean ollama) {
    return new Profile(
        id,
        name,
        free,
        MAX_ITEMS,
        MAX_CANDIDATES,
        ollama ? MAX_TOKENS / 2 : MAX_TOKENS,
        OVERHEAD_TOKENS,
        ollama ? 1 : MAX_CONCURRENCY);
  }

  @Override
  public boolean proposesRewrites() {
    return true;
  }

  @Override
  public void warmUp() {
    if (cold.getAndSet(false)) {
      var thread = new Thread(new DryRun(endpoint), "tufa-warm-up");
      thread.setDaemon(true);
      thread.start();
    }
  }

  @Override
  public void prepare(Progress progress, Cancellation cancellation) {
    endpoint.checkKey();
  }

  @Override
  public Reply ask(Request request) throws InterruptedException {
    endpoint.checkKey();
    return chat.get().ask(request);
  }
}
