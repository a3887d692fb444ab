package dev.tufa.models.hosted;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.exception.ContentFilteredException;
import dev.langchain4j.exception.RateLimitException;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Lanes;
import dev.tufa.core.model.Llm;
import dev.tufa.core.model.Llm.Reply;
import dev.tufa.core.model.Llm.Request;
import dev.tufa.core.question.Answer;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An application's own LangChain4j model, which keeps its own keys, options and retries. */
public final class SuppliedLlm implements Llm {
  private static final int LONGEST_QUOTE = 300;

  private final String name;
  private final ChatModel model;
  private final boolean free;
  private final Lanes lanes = new Lanes();

  /** Stored answers are kept under the name. A free model's tokens cost no money. */
  public SuppliedLlm(String name, ChatModel model, boolean free) {
    this.name = name;
    this.model = model;
    this.free = free;
  }

  /** As the setting llm would name it, or else by its class. */
  public static String nameOf(ChatModel model) {
    String given = model.defaultRequestParameters().modelName();
    if (given == null || model.provider() == ModelProvider.OTHER) {
      return model.getClass().getName() + (given == null ? "" : ":" + given);
    }
    String provider = model.provider().name().toLowerCase(Locale.ROOT);
    return provider.replace("google_ai_", "").replace("_", "") + ":" + given;
  }

  /** Its words, with nothing left that could be a key, which Tufa has no way to know. */
  public static String quote(@Nullable String words) {
    String clean =
        String.valueOf(words)
            .replaceAll("[\\s\\p{C}]+", " ")
            .replaceAll("[\\w*-]{24,}|(?<=://)[^/@ ]+(?=@)", "***");
    return Ascii.truncate(clean, LONGEST_QUOTE, "...");
  }

  @Override
  public Profile profile() {
    return HostedLlm.profile(name, name, free, model.provider() == ModelProvider.OLLAMA);
  }

  @Override
  public Lanes lanes() {
    return lanes;
  }

  @Override
  public boolean proposesRewrites() {
    return true;
  }

  @Override
  public Reply ask(Request request) throws InterruptedException {
    Prompt prompt = Prompt.of(request);
    ChatRequest.Builder chat = prompt.toChat();
    if (model.supportedCapabilities().contains(Capability.RESPONSE_FORMAT_JSON_SCHEMA)) {
      chat.responseFormat(ReplySchema.of(request, false));
    }
    try {
      return reply(request, prompt, model.chat(chat.build()));
    } catch (ContentFilteredException e) {
      return new Reply(refused(request), prompt.billed(Usage.NONE, ""));
    } catch (TufaException e) {
      throw e;
    } catch (RuntimeException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw failure(e);
    }
  }

  private static Reply reply(Request request, Prompt prompt, ChatResponse response) {
    String text = Strings.nullToEmpty(response.aiMessage().text());
    TokenUsage counted = Objects.requireNonNullElseGet(response.tokenUsage(), TokenUsage::new);
    var usage =
        new Usage(
            Objects.requireNonNullElse(counted.inputTokenCount(), 0),
            Objects.requireNonNullElse(counted.outputTokenCount(), 0));
    List<Answer> answers =
        switch (Objects.requireNonNullElse(response.finishReason(), FinishReason.STOP)) {
          case LENGTH -> ReplyReader.allFailed(request, "the reply was cut off");
          case CONTENT_FILTER -> refused(request);
          default -> new ReplyReader(request, SuppliedLlm::quote).read(text);
        };
    return new Reply(answers, prompt.billed(usage, text));
  }

  private static List<Answer> refused(Request request) {
    return ReplyReader.allRefused(request, "the model or its provider refused to answer");
  }

  /** It keeps no cause, which might hold a key. */
  private TufaException failure(RuntimeException fault) {
    ErrorCode code =
        fault instanceof AuthenticationException
            ? ErrorCode.MODEL_KEY
            : fault instanceof RateLimitException
                ? ErrorCode.MODEL_QUOTA
                : ErrorCode.MODEL_UNAVAILABLE;
    return new TufaException(
        code,
        "The ChatModel %s failed (%s: %s). Check its key, address and quota, and run the statement again. The answers that arrived are kept."
            .formatted(name, fault.getClass().getSimpleName(), quote(fault.getMessage())));
  }
}
