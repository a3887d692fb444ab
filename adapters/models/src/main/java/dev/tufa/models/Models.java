package dev.tufa.models;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.model.Llm;
import dev.tufa.core.settings.ModelName;
import dev.tufa.core.settings.Settings;
import dev.tufa.models.embedded.EmbeddedLlm;
import dev.tufa.models.embedding.SentenceEmbedder;
import dev.tufa.models.hosted.HostedLlm;
import dev.tufa.models.hub.Hub;
import dev.tufa.models.talk.Speaker;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The models that some settings name. Each loads, connects or looks for its key only when it is
 * first asked something, so a statement that stored answers can serve needs none of that.
 */
public final class Models implements AutoCloseable {
  private final Settings settings;
  private final Map<String, String> environment;
  private final SentenceEmbedder embedder;
  private final EmbeddedLlm embedded;
  private @Nullable Llm llm;
  private @Nullable Llm small;

  public Models(Settings settings, Map<String, String> environment) {
    this.settings = settings;
    this.environment = Map.copyOf(environment);
    Path cache = settings.get(Settings.CACHE);
    var hub = new Hub(cache, environment);
    this.embedder = new SentenceEmbedder(hub, cache);
    this.embedded = new EmbeddedLlm(hub);
  }

  /** Equal for all settings and environments that name the same models. */
  public static Object identity(Settings settings, Map<String, String> environment) {
    return List.of(
        settings.get(Settings.LLM),
        settings.get(Settings.LLM_URL),
        settings.get(Settings.LLM_KEY),
        settings.get(Settings.SMALL),
        settings.get(Settings.CACHE),
        Map.copyOf(environment));
  }

  public synchronized Llm llm() {
    if (llm == null) {
      boolean local = settings.get(Settings.LLM).provider() == ModelName.Provider.EMBEDDED;
      if (local && settings.get(Settings.LLM_URL).isPresent()) {
        throw new TufaException(
            ErrorCode.BAD_SETTING,
            "The setting llm_url has no effect on the embedded model. Name the server's model too, as in llm=openai:MODEL.");
      }
      llm = local ? embedded : new HostedLlm(settings.get(Settings.LLM), settings, environment);
    }
    return llm;
  }

  /**
   * The LLM as an agent uses it.
   *
   * @throws TufaException for the embedded model, before any download
   */
  public Speaker speaker() {
    if (llm() instanceof HostedLlm hosted) {
      return hosted.speaker();
    }
    throw new TufaException(
        ErrorCode.BAD_SETTING,
        "The embedded model cannot drive an agent. Either set OPENAI_API_KEY and add --set llm=openai:MODEL, or run 'ollama pull qwen3:4b' and add --set llm=ollama:qwen3:4b.");
  }

  /** The model of the middle tier under an LLM, unless there is none to consider. */
  public synchronized Optional<Llm> small(Llm large) {
    String choice = settings.get(Settings.SMALL);

    if (choice.equals("none")) {
      return Optional.empty();
    } else if (choice.equals("auto")) {
      // Nobody who named a hosted model expects a gigabyte to be downloaded.
      return !large.equals(embedded) && embedded.isDownloaded()
          ? Optional.of(embedded)
          : Optional.empty();
    }
    if (small == null) {
      ModelName name = Settings.LLM.reader().apply(choice);
      small =
          name.provider() == ModelName.Provider.EMBEDDED
              ? embedded
              : new HostedLlm(name, settings, environment);
    }
    return Optional.of(small);
  }

  public Embedder embedder() {
    return embedder;
  }

  /** Frees the memory of the local models, once the work that they have in hand is done. */
  @Override
  public void close() {
    embedder.close();
    embedded.close();
  }
}
