package dev.tufa.models.embedded;

import com.google.common.primitives.Longs;
import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Passages;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The ways of putting a prompt to the model, with a count of the tokens that they take. */
final class Conversation {
  static final String YES_OR_NO = "\n\nOPTIONS:\n- yes\n- no";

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
    return chanceOfYes(prompt) > 0.5;
  }

  /** The chance that the reply is "yes", given that it is "yes" or "no". */
  double chanceOfYes(String prompt) {
    double[] chances = chances(prompt, List.of("yes", "Yes", "no", "No"));
    return Math.min(1, chances[0] + chances[1]);
  }

  /**
   * The chance of each word, given that the reply is one of them. Their first tokens must differ.
   */
  double[] chances(String prompt, List<String> words) {
    try (var reading = read(prompt)) {
      float[] scores = next(reading, List.of());
      double[] odds = words.stream().mapToDouble(word -> odds(scores, word)).toArray();
      double total = DoubleStream.of(odds).sum();
      return DoubleStream.of(odds).map(one -> one / total).toArray();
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

  /** The reply made of the likeliest token at each step, which must be whole and exact. */
  String complete(String prompt, int mostTokens) {
    List<Long> written = write(prompt, mostTokens + 1);
    if (written.size() > mostTokens) {
      throw new Unanswerable("writes values of at most " + mostTokens + " tokens");
    } else if (written.contains(FlanT5.UNKNOWN)) {
      throw new Unanswerable("lacks the letters to write this value");
    }
    return decode(written);
  }

  /** Likewise, but a reply that runs on is stopped. */
  String draft(String prompt, int mostTokens) {
    return decode(write(prompt, mostTokens));
  }

  /** As much of the text's start as takes about so many tokens. */
  String opening(String text, int mostTokens) {
    int tokens = length(text);
    return tokens <= mostTokens
        ? text
        : opening(
            text.substring(0, (int) ((long) text.length() * mostTokens / tokens)), mostTokens);
  }

  /** The question after each passage of the text. */
  Stream<String> prompts(String text, String question) {
    return prompts(text, passage -> passage + "\n\n" + question);
  }

  Stream<String> prompts(String text, UnaryOperator<String> prompt) {
    return passages(text, prompt).map(prompt);
  }

  /** The text in passages that each fit the prompt. */
  Stream<String> passages(String text, UnaryOperator<String> prompt) {
    return Passages.of(text, passage -> length(prompt.apply(passage)) <= FlanT5.MOST_TOKENS)
        .stream();
  }

  /** Whether the model has a token for each of the text's characters. */
  boolean canSpell(String text) {
    return !Longs.contains(encode(text), FlanT5.UNKNOWN);
  }

  /** The text's length in tokens, unless that is too much. */
  int checkLength(String what, String text, int mostTokens) {
    int tokens = length(text);
    if (tokens > mostTokens) {
      throw new Unanswerable("takes at most " + mostTokens + " tokens for " + what);
    }
    return tokens;
  }

  private List<Long> write(String prompt, int mostTokens) {
    List<Long> written = new ArrayList<>();
    try (var reading = read(prompt)) {
      while (written.size() < mostTokens) {
        float[] scores = next(reading, written);
        long token = best(scores, LongStream.range(0, scores.length));
        if (token == FlanT5.END) {
          break;
        }
        written.add(token);
      }
    }
    return written;
  }

  private String decode(List<Long> written) {
    return model.tokenizer().decode(Longs.toArray(written)).strip();
  }

  private FlanT5.Reading read(String prompt) {
    checkInterrupted();
    long[] tokens = encode(prompt);
    usage = usage.plus(new Usage(tokens.length, 0));
    return model.read(tokens);
  }

  private float[] next(FlanT5.Reading reading, List<Long> written) {
    checkInterrupted();
    usage = usage.plus(new Usage(0, 1));
    return reading.next(written);
  }

  private static void checkInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw Cancellation.exception();
    }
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
