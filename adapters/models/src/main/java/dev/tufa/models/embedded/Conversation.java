package dev.tufa.models.embedded;

import com.google.common.primitives.Longs;
import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The three ways of putting a prompt to the model, with a count of the tokens that they take. */
final class Conversation {
  private static final int LONGEST_REPLY = 48;

  private final FlanT5 model;
  private Usage usage = Usage.NONE;

  Conversation(FlanT5 model) {
    this.model = model;
  }

  Usage usage() {
    return usage;
  }

  int length(String text) {
    return encode(text).length;
  }

  /** Whether "yes" is a likelier reply than "no". */
  boolean agrees(String prompt) {
    try (var reading = read(prompt)) {
      float[] scores = next(reading, List.of());
      return odds(scores, "yes") + odds(scores, "Yes") > odds(scores, "no") + odds(scores, "No");
    }
  }

  /**
   * The position of the option that the model writes when it may write nothing else. It is
   * consulted only where the options still in the running part ways.
   */
  int choose(String prompt, List<String> options) {
    List<long[]> spellings = options.stream().map(this::encode).toList();
    List<Integer> running = IntStream.range(0, options.size()).boxed().toList();
    List<Long> written = new ArrayList<>();
    try (var reading = read(prompt)) {
      while (running.size() > 1) {
        if (written.contains(FlanT5.END)) {
          throw new Unanswerable("cannot tell the labels apart, as it lacks their letters");
        }
        int at = written.size();
        long[] allowed =
            running.stream().mapToLong(option -> spellings.get(option)[at]).distinct().toArray();
        long token =
            allowed.length == 1 ? allowed[0] : best(next(reading, written), LongStream.of(allowed));
        written.add(token);
        running = running.stream().filter(option -> spellings.get(option)[at] == token).toList();
      }
    }
    return running.get(0);
  }

  /** The reply made of the likeliest token at each step. */
  String complete(String prompt) {
    List<Long> written = new ArrayList<>();
    try (var reading = read(prompt)) {
      while (written.size() <= LONGEST_REPLY) {
        float[] scores = next(reading, written);
        long token = best(scores, LongStream.range(0, scores.length));
        if (token == FlanT5.END) {
          return model.tokenizer().decode(Longs.toArray(written)).strip();
        } else if (token == FlanT5.UNKNOWN) {
          throw new Unanswerable("lacks the letters to write this value");
        }
        written.add(token);
      }
    }
    throw new Unanswerable("writes values of at most " + LONGEST_REPLY + " tokens");
  }

  private FlanT5.Reading read(String prompt) {
    if (Thread.currentThread().isInterrupted()) {
      throw Cancellation.exception();
    }
    long[] tokens = encode(prompt);
    usage = usage.plus(new Usage(tokens.length, 0));
    return model.read(tokens);
  }

  private float[] next(FlanT5.Reading reading, List<Long> written) {
    usage = usage.plus(new Usage(0, 1));
    return reading.next(written);
  }

  private long[] encode(String text) {
    // The space keeps a text's own "</s>" from being read as the end of the prompt.
    return model.tokenizer().encode(text.replace("<", "< "));
  }

  private double odds(float[] scores, String word) {
    return Math.exp(scores[(int) encode(word)[0]]);
  }

  private static long best(float[] scores, LongStream tokens) {
    return tokens
        .reduce((one, other) -> scores[(int) other] > scores[(int) one] ? other : one)
        .orElseThrow();
  }
}
