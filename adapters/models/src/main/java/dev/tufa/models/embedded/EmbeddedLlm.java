package dev.tufa.models.embedded;

import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Lanes;
import dev.tufa.core.model.Llm;
import dev.tufa.core.model.Llm.Item;
import dev.tufa.core.model.Llm.Reply;
import dev.tufa.core.model.Llm.Request;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.models.hub.Hub;
import dev.tufa.models.hub.HubModel;
import dev.tufa.models.onnx.LocalModel;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** flan-t5-base, run in this process. A request takes one core, and each text is judged alone. */
public final class EmbeddedLlm implements Llm, AutoCloseable {
  private static final HubModel SOURCE =
      new HubModel(
          "google/flan-t5-base",
          "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
          List.of(
              new HubModel.File(
                  "tokenizer.json",
                  2_424_064,
                  "fe2ebbbbde2985be723e0ce18217853e4020c5e9d35bd07be2c27ab9d3ead57a"),
              new HubModel.File(
                  Conversion.ORIGINAL,
                  990_345_061,
                  "1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8")));
  // Nothing is gained by larger requests, and small ones spread evenly over the cores.
  private static final int MAX_ITEMS = 1;
  private static final int MAX_CANDIDATES = 4;
  private static final int OVERHEAD_TOKENS = 25;

  private final Lanes lanes = new Lanes();
  private final LocalModel<FlanT5> model;

  public EmbeddedLlm(Hub hub) {
    model = new LocalModel<>(hub, SOURCE, FlanT5::new);
  }

  @Override
  public Lanes lanes() {
    return lanes;
  }

  @Override
  public Profile profile() {
    return new Profile(
        "embedded:" + SOURCE.repository(),
        "embedded",
        true,
        MAX_ITEMS,
        MAX_CANDIDATES,
        FlanT5.MOST_TOKENS,
        OVERHEAD_TOKENS,
        Runtime.getRuntime().availableProcessors());
  }

  /** Whether it can be made ready without the network. */
  public boolean isDownloaded() {
    return model.isDownloaded();
  }

  @Override
  public void checkAble(Question question) {
    if (question instanceof Question.Acquire) {
      throw tooWeak("ACQUIRE");
    } else if (question instanceof Question.Structure structure
        && !Extractor.canFill(structure.shape())) {
      throw tooWeak("INFER into an ARRAY");
    }
  }

  @Override
  public void checkSight() {
    throw new TufaException(
        ErrorCode.UNSUPPORTED,
        "The embedded model cannot see images. Name a vision model in the setting llm, as in llm=ollama:MODEL or llm=openai:MODEL.");
  }

  private static TufaException tooWeak(String job) {
    return new TufaException(
        ErrorCode.UNSUPPORTED,
        job
            + " needs a stronger model than the embedded one. Name one in the setting llm, as in llm=ollama:qwen3:4b or llm=openai:MODEL.");
  }

  @Override
  public void prepare(Progress progress, Cancellation cancellation) {
    model.prepare(progress, cancellation);
  }

  @Override
  public Reply ask(Request request) throws InterruptedException {
    checkAble(request.question());
    if (request.question() instanceof Question.Reason) {
      // It would only repeat the text, or make something up.
      return new Reply(Collections.nCopies(request.judgments(), Answer.NONE), Usage.NONE);
    }
    try {
      prepare(Progress.SILENT, new Cancellation());
      return model.use(loaded -> reply(request, new Conversation(loaded)));
    } catch (TufaException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw e;
    }
  }

  private static Reply reply(Request request, Conversation conversation) {
    var judge = new Judge(conversation);
    List<Answer> answers =
        request.items().stream()
            .flatMap(EmbeddedLlm::judgments)
            .map(texts -> judge.answer(request.question(), texts))
            .toList();
    return new Reply(answers, conversation.usage());
  }

  private static Stream<List<String>> judgments(Item item) {
    return item.candidates().isEmpty()
        ? Stream.of(List.of(item.text()))
        : item.candidates().stream().map(candidate -> List.of(item.text(), candidate));
  }

  @Override
  public void close() {
    model.close();
  }
}
