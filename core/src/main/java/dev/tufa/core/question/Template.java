package dev.tufa.core.question;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An instruction from {@code PROMPT(...)}, in which {0} and {1} stand for the texts. */
public final class Template {
  private static final Pattern PLACE = Pattern.compile("\\{([01])}");

  private Template() {}

  public static boolean isOne(String instruction) {
    return instruction.contains("{0}");
  }

  /** Fills all places in one pass, so that a text which holds "{1}" stays as it is. */
  public static String fill(String template, List<String> texts) {
    return PLACE
        .matcher(template)
        .replaceAll(
            place -> {
              int index = Integer.parseInt(place.group(1));
              return Matcher.quoteReplacement(
                  index < texts.size() ? texts.get(index) : place.group());
            });
  }
}
