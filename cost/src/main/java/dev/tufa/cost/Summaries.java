package dev.tufa.cost;

import com.google.common.math.LongMath;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Question;
import java.math.RoundingMode;

/** What it takes to summarize texts in parts, and then the parts' summaries. */
public final class Summaries {
  private static final int SUMMARY_TOKENS = 200;

  /** A part ends somewhere in the second half of its room. */
  private static final Range PARTS_FOR_EACH_ROOM = new Range(1, 4 / 3.0, 2);

  private final int overhead;
  private final int room;

  public Summaries(Question.Summarize question, Llm.Profile profile) {
    this.overhead = Tokens.of(question) + profile.overheadTokens();
    this.room = Math.max(profile.maxTokens() - overhead, profile.maxTokens() / 4);
  }

  /** The tokens of texts that one part may hold. */
  public int room() {
    return room;
  }

  /** The parts that so many tokens of texts in so many groups make. */
  public Range parts(Range tokens, Range groups) {
    return tokens.times(1.0 / room).times(PARTS_FOR_EACH_ROOM).max(groups).map(Math::ceil);
  }

  /** The tokens that it takes to summarize texts of so many tokens in so many parts. */
  public Usage firstLevel(double tokens, double parts) {
    return new Usage(Math.round(tokens + parts * overhead), Math.round(parts * summary()));
  }

  /** The requests, of all later levels, that merge so many summaries. */
  public long merges(long summaries) {
    return LongMath.divide(summaries * summary(), room - summary(), RoundingMode.UP);
  }

  /** The tokens that those take. */
  public Usage laterLevels(long summaries) {
    long merges = merges(summaries);
    return new Usage(summaries * summary() + merges * (summary() + overhead), merges * summary());
  }

  private int summary() {
    return Math.min(SUMMARY_TOKENS, room / 4);
  }
}
