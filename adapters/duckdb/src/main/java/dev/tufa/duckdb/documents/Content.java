package dev.tufa.duckdb.documents;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.model.Passages;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What was read of a document.
 *
 * @param pages none if it could not be opened
 * @param error why some or all of its text is missing
 */
record Content(List<Page> pages, @Nullable String error) {
  static final Content UNREAD = new Content(List.of(), null);

  private static final int LISTED_PAGES = 10;
  private static final String CURE = " Tufa does no OCR, so run the file through an OCR program.";

  /** A page's text, which is null if it has none. A scan is a page with only a picture. */
  record Page(@Nullable String text, boolean scan) {
    static Page of(String text, boolean hasPicture) {
      String clean = text.replace("\0", "").replaceAll("\\r\\n?", "\n").strip();
      return clean.isEmpty() ? new Page(null, hasPicture) : new Page(clean, false);
    }

    @Nullable String error() {
      return scan ? "The page has a picture and no text, as a scan does." + CURE : null;
    }
  }

  static Content of(List<Page> pages) {
    List<Integer> scans =
        IntStream.rangeClosed(1, pages.size())
            .filter(number -> pages.get(number - 1).scan())
            .boxed()
            .toList();
    if (pages.stream().allMatch(page -> page.text() == null)) {
      return new Content(
          pages, scans.isEmpty() ? "It has no text." : "It is a scan, with no text." + CURE);
    } else if (scans.isEmpty()) {
      return new Content(pages, null);
    }
    String listed = Joiner.on(", ").join(Iterables.limit(scans, LISTED_PAGES));
    return new Content(
        pages,
        "The text lacks %s with only a picture, as in a scan: %s%s"
                .formatted(
                    Figures.count(scans.size(), "page"),
                    listed,
                    scans.size() > LISTED_PAGES ? " and more." : ".")
            + CURE);
  }

  /** Refuses a text that has grown past the limit, so that the rest need not be read. */
  static void checkLength(long characters) throws Unreadable {
    if (characters > Passages.MOST_CHARACTERS) {
      throw new Unreadable(
          "A document may have at most %s of text, and it has more. Split it."
              .formatted(Figures.count(Passages.MOST_CHARACTERS, "character")));
    }
  }

  /** The pages' texts, with an empty line between them. */
  @Nullable String text() {
    return Strings.emptyToNull(
        pages.stream().map(Page::text).filter(Objects::nonNull).collect(joining("\n\n")));
  }

  int length() {
    return pages.stream().mapToInt(page -> Strings.nullToEmpty(page.text()).length() + 2).sum();
  }
}
