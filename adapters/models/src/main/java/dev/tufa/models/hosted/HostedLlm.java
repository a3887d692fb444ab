package dev.tufa.models.hosted;

import com.google.common.base.Suppliers;
import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Llm;
import dev.tufa.core.settings.ModelName;
import dev.tufa.core.settings.Settings;
import java.util.Map;
import java.util.function.Supplier;

/** A model of OpenAI or a compatible server, of Anthropic, of Gemini or of Ollama. */
public final class HostedLlm implements Llm {
  // Models lose accuracy on longer lists.
  private static final int MAX_ITEMS = 25;
  private static final int MAX_CANDIDATES = 50;
  private static final int MAX_TOKENS = 4_000;
  private static final int OVERHEAD_TOKENS = 210;
  private static final int MAX_CONCURRENCY = 256;

  private final Endpoint endpoint;
  private final Supplier<Chat> chat;

  public HostedLlm(ModelName name, Settings settings, Map<String, String> environment) {
    this(new Endpoint(name, settings, environment), Patience.STANDARD);
  }

  HostedLlm(Endpoint endpoint, Patience patience) {
    this.endpoint = endpoint;
    this.chat = Suppliers.memoize(() -> new Chat(endpoint, new Transport(endpoint, patience)));
  }

  @Override
  public Profile profile() {
    // Ollama runs on the user's machine, and serves one request at a time.
    boolean ollama = endpoint.name().provider() == ModelName.Provider.OLLAMA;
    return new Profile(
        endpoint.id(),
        endpoint.name().toString(),
        ollama,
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
  public void prepare(Progress progress, Cancellation cancellation) {
    endpoint.checkKey();
  }

  @Override
  public Reply ask(Request request) throws InterruptedException {
    endpoint.checkKey();
    return chat.get().ask(request);
  }
}
