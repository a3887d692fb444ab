package dev.tufa.cost;

import dev.tufa.core.meter.Price;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Llm;

/** Turns one model's work into tokens, dollars and seconds. */
public record Tariff(Llm.Profile profile, Price price, Waiting waiting) {
  /** Tokenizers differ, and so do the lengths of texts. */
  private static final Range INPUT = new Range(0.75, 1, 1.5);

  private static final Range OUTPUT = new Range(0.7, 1, 2);

  private static final Range TIME = new Range(0.3, 1, 3);

  /** The vectors may be in the cache. */
  private static final Range EMBEDDING_TIME = new Range(0, 1, 3);

  private static final double SECONDS_FOR_A_LOOKUP = 1e-5;

  /**
   * The tokens that so many typical judgments take.
   *
   * @param passages how many each is made of on average, which is 1 unless texts are long
   */
  public record Sample(Usage usage, double judgments, double passages) {
    public Sample(Usage usage, double judgments) {
      this(usage, judgments, 1);
    }
  }

  /** Judgments that are asked all at once. */
  public Estimate asking(Range judgments, Sample sample) {
    return asking(judgments, sample, 1);
  }

  /** Judgments that each fill a request, and take these tokens together. */
  public Estimate requests(double count, Usage usage) {
    Estimate items =
        asking(Range.of(count * profile.maxItems()), new Sample(usage, count * profile.maxItems()));
    return new Estimate(Range.of(count), items.tokens(), items.dollars(), items.seconds());
  }

  /** Judgments in batches, each of which is chosen from the answers before it. */
  public Estimate askingInBatches(Range judgments, Sample sample) {
    // Batches start at about 25, and grow by a tenth.
    return asking(judgments, sample, 1 + 10 * StrictMath.log1p(judgments.likely() / 250));
  }

  /**
   * The small model's opinions. They are no judgments, and a local model's tokens are not billed.
   */
  public Estimate opinions(Range opinions, Sample sample) {
    Estimate asked = askingInBatches(opinions, sample);
    return new Estimate(
        Range.ZERO, profile.free() ? Range.ZERO : asked.tokens(), asked.dollars(), asked.seconds());
  }

  /** Embedding texts of so many tokens. */
  public Estimate embedding(Range tokens) {
    return time(
        tokens
            .map(waiting::embedding)
            .times(EMBEDDING_TIME)
            .plus(ifAny(tokens, Waiting.loading(true))));
  }

  /** Reading stored answers. It is next to nothing, but puts a finished stage before this one. */
  public static Estimate lookingUp(Range texts) {
    return time(texts.times(SECONDS_FOR_A_LOOKUP));
  }

  private Estimate asking(Range texts, Sample sample, double rounds) {
    Range judgments = texts.times(sample.passages());
    Range samples = texts.times(1 / Math.max(1, sample.judgments()));
    Usage expected = waiting.pace(profile).corrected(sample.usage());
    double tokens = (double) sample.usage().total();
    Range seconds =
        Range.around(
            waiting.asking(profile, samples.low() * tokens, judgments.low(), rounds),
            waiting.asking(profile, samples.likely() * tokens, judgments.likely(), rounds),
            waiting.asking(profile, samples.high() * tokens, judgments.high(), rounds));
    Range input = samples.times(INPUT).times((double) expected.input());
    Range output = samples.times(OUTPUT).times((double) expected.output());
    return new Estimate(
        judgments,
        input.plus(output),
        input.times(price.input()).plus(output.times(price.output())).times(1e-6),
        seconds.times(TIME).plus(ifAny(judgments, Waiting.loading(profile.free()))));
  }

  private static Range ifAny(Range work, Range seconds) {
    return work.min(Range.ONE).times(seconds);
  }

  private static Estimate time(Range seconds) {
    return new Estimate(Range.ZERO, Range.ZERO, Range.ZERO, seconds);
  }
}
