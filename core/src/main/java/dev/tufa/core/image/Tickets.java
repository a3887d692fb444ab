package dev.tufa.core.image;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A ticket stands for an image inside a text. It is random, and void once its statement ends, so no
 * text in any table can be one, and nothing that a text says leads to a file.
 */
public final class Tickets {
  private static final String PREFIX = "tufa_image_";
  private static final Pattern TICKET = Pattern.compile(PREFIX + "[0-9a-f]{32}");
  private static final Map<String, Image> VALID = new ConcurrentHashMap<>();

  private Tickets() {}

  /** The images that a text stands for or holds, in order. Nearly every text has none. */
  public static List<Image> images(String text) {
    return VALID.isEmpty() || !text.contains(PREFIX)
        ? List.of()
        : TICKET
            .matcher(text)
            .results()
            .map(ticket -> VALID.get(ticket.group()))
            .filter(Objects::nonNull)
            .toList();
  }

  public static boolean anyValid() {
    return !VALID.isEmpty();
  }

  /** Whether a text holds a ticket, valid or void. Another process can tell no more. */
  public static boolean mayBeIn(String text) {
    return text.contains(PREFIX) && TICKET.matcher(text).find();
  }

  public static boolean anyIn(List<String> texts) {
    return !VALID.isEmpty() && texts.stream().anyMatch(text -> !images(text).isEmpty());
  }

  /** Whether a text holds the ticket of an earlier statement, as a saved table may. */
  public static boolean holdsVoid(String text) {
    return text.contains(PREFIX)
        && TICKET.matcher(text).results().anyMatch(ticket -> !VALID.containsKey(ticket.group()));
  }

  /** The text with words in place of each valid ticket. */
  public static String replace(String text, Function<Image, String> words) {
    return TICKET
        .matcher(text)
        .replaceAll(
            ticket -> {
              Image image = VALID.get(ticket.group());
              return Matcher.quoteReplacement(image == null ? ticket.group() : words.apply(image));
            });
  }

  /** Stops an operator that would take tickets for words. */
  public static void refuse(String operator, List<String> texts) {
    if (anyIn(texts)) {
      throw refusal(operator);
    }
  }

  public static TufaException refusal(String operator) {
    return new TufaException(
        ErrorCode.UNSUPPORTED,
        operator
            + " takes no images. Give it words about them, such as INFER('what it shows' FROM image).");
  }

  static String issue(Image image) {
    String ticket = PREFIX + UUID.randomUUID().toString().replace("-", "");
    VALID.put(ticket, image);
    return ticket;
  }

  static void cancel(String ticket) {
    VALID.remove(ticket);
  }
}
