package dev.tufa.operators.stage;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.model.PortableEmbedder;
import dev.tufa.cost.Pace;
import dev.tufa.cost.Tokens;
import dev.tufa.cost.Waiting;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.LongSupplier;

/** Measures an embedder by the progress that it reports, which leaves out loading and its cache. */
public record TimedEmbedder(Embedder embedder, Paces paces, LongSupplier nanos)
    implements Embedder {
  private record Moment(long nanos, long texts) {}

  @Override
  public float[][] embed(List<String> texts, Progress progress, Cancellation cancellation) {
    Deque<Moment> moments = new ConcurrentLinkedDeque<>();
    float[][] vectors =
        embedder.embed(
            texts,
            step -> {
              if (step.unit() == Progress.Unit.TEXTS) {
                moments.add(new Moment(nanos.getAsLong(), step.done()));
              }
              progress.update(step);
            },
            cancellation);
    if (moments.size() > 1) {
      double share =
          (double) (moments.getLast().texts() - moments.getFirst().texts()) / texts.size();
      Usage usage = new Usage(texts.stream().mapToLong(Tokens::of).sum(), 0).times(share);
      double seconds = (double) (moments.getLast().nanos() - moments.getFirst().nanos()) / 1e9;
      paces.add(Waiting.EMBEDDER, new Pace(usage, usage, seconds));
    }
    return vectors;
  }

  @Override
  public Embedder rough() {
    return embedder.rough().equals(embedder) ? this : embedder.rough();
  }

  @Override
  public boolean has(List<String> texts) {
    return embedder.has(texts);
  }

  @Override
  public Cancellation.Registration warm(List<String> texts) {
    return embedder.warm(texts);
  }

  @Override
  public String name() {
    return embedder.name();
  }

  @Override
  public Optional<PortableEmbedder> portable() {
    return embedder.portable();
  }
}
