package dev.tufa.core.meter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.hash.Hashing;
import dev.tufa.core.image.Image;
import dev.tufa.core.image.Tickets;
import java.util.List;
import java.util.Optional;

/**
 * A text, or a pair, that the model failed on for good.
 *
 * @param texts the start of each text; none once it has been through the store
 * @param hashes the SHA-256 of each whole text, by which whoever has the data can find it
 */
public record Unanswered(
    Optional<String> instruction, List<String> texts, List<String> hashes, String reason) {
  /** How many of one statement's are listed. */
  public static final int MOST_PER_STATEMENT = 1_000;

  private static final int LONGEST = 1_000;

  public static Unanswered of(String instruction, List<String> texts, String reason) {
    return new Unanswered(
        Optional.of(cut(instruction)),
        texts.stream().map(text -> cut(Tickets.replace(text, Image::name))).toList(),
        texts.stream().map(text -> Hashing.sha256().hashString(text, UTF_8).toString()).toList(),
        cut(reason));
  }

  private static String cut(String text) {
    return Ascii.truncate(text, LONGEST, "...");
  }
}
